import { afterAll, expect, onTestFinished, test } from "vitest";
import { launchBrowser, openPage } from "../support/browser.ts";
import { eventually } from "../support/commands.ts";
import { closeServers, sshRun, startServer } from "../support/server.ts";

afterAll(closeServers);

/** How many colours the page's first canvas has. */
function countColors() {
  const canvas = document.querySelector("canvas");
  if (!canvas?.width || !canvas.height) return 0;
  const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
  return new Set(new Uint32Array(data.buffer)).size;
}

test("the banner's link opens the big screen behind a join code, and it carries on after a restart", async () => {
  const [browser, server] = await Promise.all([launchBrowser(), startServer(["--join-code", "otter"])]);
  onTestFinished(() => browser.close());
  expect((await fetch(`${server.url}screen.events`)).status).toBe(403);
  const [, link] = /Big screen +(\S+)/.exec(server.stdout);
  const { page, problems, shoot } = await openPage(browser, link, { viewport: { width: 1024, height: 768 } });
  await page.getByText(`ssh -p ${server.sshPort} 127.0.0.1`).waitFor();
  expect(page.url()).toBe(`${server.url}screen`);
  expect(await page.content()).not.toContain("otter");
  await eventually(async () => (await page.evaluate(countColors)) > 8);
  await shoot("screen-arena");
  expect(problems).toEqual([]);

  const restarted = await server.restart("SIGKILL");
  await restarted.admin("event", "create", "cup", "--game", "connect4");
  const login = { name: "<i>ada", env: { ARCADE_JOIN_CODE: "otter" } };
  await sshRun(restarted, "event join cup", login);
  await page.locator(".arrivals").getByText("<i>ada").waitFor();
  expect(await page.getByText("Reconnecting").isVisible()).toBe(false);
  await shoot("screen-waiting");

  await sshRun(restarted, "place put 0 0 █ --color red", login);
  await page.goto(`${server.url}projector`);
  await eventually(async () => (await page.evaluate(countColors)) > 1);
  const { width, height } = await page.locator("canvas").boundingBox();
  expect(Math.min(width, height)).toBeGreaterThan(740);
  await shoot("projector");
});
