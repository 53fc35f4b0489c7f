import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { BROWSER_KEYS } from "../../src/terminal/web-page.ts";
import { DESKTOP, launchBrowser, openPage, PHONE } from "../support/browser.ts";
import { eventually, pause } from "../support/commands.ts";
import { startNginx } from "../support/nginx.ts";
import { closeServers, startRelay, startServer } from "../support/server.ts";

let [browser, server, nginx] = [];
beforeAll(async () => {
  [browser, server] = await Promise.all([launchBrowser(), startServer(["--trust-proxy", "127.0.0.1"])]);
});
afterAll(async () => {
  closeServers();
  nginx?.child.kill();
  await browser?.close();
});

describe.concurrent("in Chromium", () => {
  test("a desktop plays, reloads into the same game, follows its window, and reads the scores", async () => {
    const { page, sees, text, choose, shoot, problems } = await openPage(browser, server.url, DESKTOP);
    const [, name] = await sees(/You are (\w+)/);
    await shoot("desktop-menu");
    await page.goto(`${server.url}digits`);
    await choose("Classic");
    // A browser that stalls for a second has paused the game already.
    if ((await sees(/Guesses 0|PAUSED/))[0] !== "PAUSED") await page.keyboard.press("p");
    await sees("PAUSED");
    await page.reload();
    await sees("PAUSED");
    const rows = (await text()).split("\n").length;
    await page.setViewportSize({ width: 900, height: 1000 });
    await eventually(async () => (await text()).split("\n").length > rows);
    await page.keyboard.press("p");
    await sees("Filling up");
    await page.keyboard.type("0123456789");
    await shoot("desktop-digits");
    await sees("GAME OVER");
    expect(await page.evaluate(() => document.cookie)).toBe("");
    await page.goto(`${server.url}scores`);
    expect(await page.locator("table").first().innerText()).toContain(name);
    await shoot("desktop-scores");
    expect(problems).toEqual([]);
  });

  test("a phone plays with the page's buttons and swipes, and one tap is one key", async () => {
    const { page, sees, tap, typed, shoot, problems } = await openPage(browser, `${server.url}digits`, PHONE);
    await sees("▸ Race");
    await tap("down");
    await tap("ok");
    await sees("Guesses 0");
    await tap("7");
    await sees("Guesses 1");
    await sees("Filling up");
    await shoot("phone-digits");
    await tap("Back");
    await sees("▸ Classic");
    await tap("Back");
    await sees("Quit");
    await shoot("phone-menu");
    const touch = await page.context().newCDPSession(page);
    for (const [type, y] of [["touchStart", 100], ["touchMove", 150], ["touchMove", 200], ["touchEnd"]]) {
      await touch.send("Input.dispatchTouchEvent", { type, touchPoints: y ? [{ x: 200, y }] : [] });
    }
    await tap("down");
    await sees("▸ Coinfall");
    expect([typed, problems]).toEqual([
      ["\x1b[B", "\r", "7", BROWSER_KEYS.back.bytes, BROWSER_KEYS.back.bytes, "\x1b[B", "\x1b[B"],
      [],
    ]);
    await page.setViewportSize({ width: 780, height: 340 });
    await tap("ok");
    await sees("Daily rush");
    await shoot("phone-sideways");
  });

  test.each([
    ["ArrowDown", "\x1b[B"],
    ["a", "a"],
    ["A", "A"],
    [" ", " "],
  ])("a tablet's own keyboard types %j once, without a tap first", async (key, bytes) => {
    const { page, sees, typed } = await openPage(browser, `${server.url}digits`, PHONE);
    await sees("▸ Race");
    for (const pressed of [key, "1"]) await page.keyboard.press(pressed);
    await eventually(() => typed.includes("1"));
    expect(typed).toEqual([bytes, "1"]);
    await page.close();
  });

  test("a stalled link is shown, and the page comes back to where it was", async () => {
    const relay = await startRelay(server.webPort);
    const { page, sees, text, shoot } = await openPage(browser, `http://127.0.0.1:${relay.port}/coinfall`, DESKTOP);
    await sees("▸ Rush");
    await page.keyboard.press("ArrowDown");
    await sees("▸ Classic");
    relay.stall();
    await page.keyboard.press("ArrowDown");
    await sees("The link is down");
    await shoot("desktop-down");
    await eventually(async () => !(await text()).includes("link is down"));
    await sees("▸ Classic");
  });

  test("behind nginx, under a sub-path, an idle page outlasts the proxy's patience", async () => {
    nginx = await startNginx(server);
    const { page, sees, problems } = await openPage(browser, `${nginx.url}digits`, DESKTOP);
    await sees("▸ Race");
    let reconnections = 0;
    page.on("websocket", () => reconnections++);
    await pause(38_000);
    await page.keyboard.press("Escape");
    await sees(/You are \w+ ·/);
    expect([reconnections, problems, (await page.context().cookies())[0].path]).toEqual([0, [], "/arcade"]);
  });
});
