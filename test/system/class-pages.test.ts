import { afterEach, expect, onTestFinished, test } from "vitest";
import { DESKTOP, launchBrowser, openPage, PHONE } from "../support/browser.ts";
import { json } from "../support/commands.ts";
import { closeServers, sshRun, startServer } from "../support/server.ts";

afterEach(closeServers);

test("a pupil's code leads on to the closed page, and the printed address shows the big screen", async () => {
  const [browser, server] = await Promise.all([launchBrowser(), startServer()]);
  onTestFinished(() => browser.close());
  const input = "Name\nZelda Quirk\nYorick Vane\n";
  const [zelda, yorick] = await json(server.home, ["arcade", "admin", "roster", "import", "-"], { input });
  await server.admin("set", "joining", "roster");
  await server.admin("event", "create", "cup", "--game", "connect4");
  await sshRun(server, "event join cup", { name: yorick.code });

  const { page, shoot } = await openPage(browser, `${server.url}events/cup`, PHONE);
  await page.getByLabel("Personal code").fill(zelda.code);
  await shoot("personal-code-form");
  await page.getByRole("button", { name: "Join" }).click();
  await page.waitForURL(`${server.url}events/cup`);
  await page.getByText("Yorick Vane").waitFor();

  const screen = await openPage(browser, /Big screen +(\S+)/.exec(server.stdout)[1], DESKTOP);
  await screen.page.locator(".arrivals").getByText("Yorick Vane").waitFor();
  await screen.shoot("class-screen");
  expect(screen.problems).toEqual([]);
});
