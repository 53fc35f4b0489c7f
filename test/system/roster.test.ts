import { afterAll, expect, onTestFinished, test } from "vitest";
import { launchBrowser, openPage, PHONE } from "../support/browser.ts";
import { json } from "../support/commands.ts";
import { closeServers, startServer } from "../support/server.ts";

afterAll(closeServers);

test("a card's link signs a shared browser in, and leaves its code in neither the address nor the log", async () => {
  const [browser, server] = await Promise.all([launchBrowser(), startServer(["--join-code", "sesame"])]);
  onTestFinished(() => browser.close());
  const input = "Name\nAda Lovelace\nAlan Turing\n";
  const [ada, alan] = await json(server.home, ["arcade", "admin", "roster", "import", "-"], { input });
  const { page, sees, choose } = await openPage(browser, `${server.url}?as=${ada.code}`, PHONE);
  await sees("Ada Lovelace");
  expect(page.url()).toBe(server.url);
  await page.goto(`${server.url}?as=${alan.code}`);
  await sees("Alan Turing");
  await page.goto(`${server.url}?as=${ada.code.slice(0, -1)}`);
  await sees("personal code is wrong");
  expect(page.url()).toBe(server.url);
  await page.reload();
  await choose("Settings");
  await sees("Alan Turing");
  await choose("Personal code");
  await sees("Your personal code:");
  await page.keyboard.type(`${ada.code}\n`);
  await sees("You are now Ada Lovelace.");
  for (const { code } of [ada, alan]) expect(server.stderr).not.toContain(code.slice(0, 11));
});
