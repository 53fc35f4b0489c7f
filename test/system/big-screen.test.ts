import { afterAll, expect, onTestFinished, test } from "vitest";
import { launchBrowser, openPage } from "../support/browser.ts";
import { eventually } from "../support/commands.ts";
import { closeServers, generateKey, sshPlay, sshRun, startServer } from "../support/server.ts";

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
  expect(page.url()).toBe(link);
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
  await page.goto(link.replace("screen?", "projector?"));
  await eventually(async () => (await page.evaluate(countColors)) > 1);
  const { width, height } = await page.locator("canvas").boundingBox();
  expect(Math.min(width, height)).toBeGreaterThan(740);
  await shoot("projector");
});

test("a contest's rising scores have their bars, and a long name is made smaller before it is cut", async () => {
  const [browser, server] = await Promise.all([launchBrowser(), startServer()]);
  onTestFinished(() => browser.close());
  const { page, problems } = await openPage(browser, `${server.url}screen`, {
    viewport: { width: 1920, height: 1080 },
  });
  await server.admin("event", "create", "cup", "--game", "snake", "--board", "B1x90|S1E89");
  await server.admin("event", "start", "cup");
  const player = await sshPlay(server, "event open cup", { name: "W".repeat(20), key: generateKey(), width: 200 });
  await player.choose("Join");
  await player.choose("Play");
  await player.sees(/Score [1-9]/);
  player.send("p");
  const row = page.locator('.runner[data-share="100"]');
  const look = await row.evaluate((bar) => {
    const name = bar.querySelector(".name");
    return {
      bar: getComputedStyle(bar).backgroundImage,
      smaller: name.style.fontSize !== "",
      cut: name.scrollWidth > name.clientWidth,
    };
  });
  expect([look, problems]).toEqual([{ bar: expect.stringContaining("100%"), smaller: true, cut: false }, []]);
});
