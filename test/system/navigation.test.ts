// Back, Forward, links and banners in a real browser, on a desktop and on a phone.
import { afterAll, afterEach, beforeAll, describe, expect, test } from "vitest";
import { DESKTOP, launchBrowser, openPage, PHONE } from "../support/browser.ts";
import { eventually } from "../support/commands.ts";
import { closeServers, generateKey, sshPlay, startServer } from "../support/server.ts";

let [browser, server] = [];
beforeAll(async () => {
  [browser, server] = await Promise.all([launchBrowser(), startServer()]);
  await (await sshPlay(server, "snake --board B1x2|S1E1", { name: "ada" })).sees("YOU WIN");
});
afterEach(() => Promise.all(browser.contexts().map((context) => context.close())));
afterAll(async () => {
  closeServers();
  await browser?.close();
});

/** The page's entries in the history, in order. */
const [MENU, WITH_FORWARD, LAST] = [0, 1, 2];

describe.each([
  ["desktop", DESKTOP],
  ["phone", PHONE],
])("on a %s", (name, device) => {
  async function open(path) {
    const permissions = ["clipboard-read", "clipboard-write"];
    const visit = await openPage(browser, new URL(path, server.url).href, { ...device, permissions });
    const { page, sees } = visit;
    /** Presses one of the browser's buttons from the entry at which the page has come to rest. */
    const go = async (step, from, text) => {
      await eventually(() => page.evaluate((from) => (history.state ?? 0) === from, from));
      await page.evaluate((step) => history.go(step), step);
      if (text) await sees(text);
    };
    return {
      ...visit,
      back: (from, text) => go(-1, from, text),
      forward: (from, text) => go(1, from, text),
      shoot: (title) => visit.shoot(`${name}-${title}`),
      async copyLink() {
        await page.getByRole("button", { name: "Copy link" }).click();
        return page.evaluate(() => navigator.clipboard.readText());
      },
    };
  }

  test("Back goes up one screen, Forward undoes each step, and Back leaves only from the menu", async () => {
    const { page, sees, choose, back, forward, problems } = await open("scores");
    await page.getByRole("link", { name: "Play", exact: true }).click();
    for (const entry of ["Snake", "Levels and options"]) await choose(entry);
    await sees("─ Levels");
    await back(LAST, "Campaign");
    await back(WITH_FORWARD, "You are");
    await page.waitForURL(server.url);
    await forward(MENU, "Campaign");
    await page.waitForURL(`${server.url}snake`);
    await forward(WITH_FORWARD, "─ Levels");
    await back(LAST, "Campaign");
    await back(WITH_FORWARD, "You are");
    await back(MENU);
    await page.waitForURL(`${server.url}scores`);
    expect(problems).toEqual([]);
  });

  test("Back asks before it cancels an invitation, also after a reload", async () => {
    const { page, sees, choose, back, touch, shoot } = await open("connect4");
    await choose("Private match");
    const [code] = await sees(/Code: \w+/);
    await page.waitForURL(/room=/);
    await page.reload();
    await sees(code);
    await back(LAST, "will be cancelled");
    await shoot("leave-invitation");
    await touch("Stay");
    await sees(code);
    await back(LAST, "will be cancelled");
    await touch("Leave  ");
    await sees("Quick match");
  });

  test("from a replay that was reloaded, Back leads to the high scores, and Forward to the replay", async () => {
    const { page, sees, choose, back, forward, copyLink, shoot } = await open("");
    await choose("High scores");
    await sees("  1  ");
    await page.keyboard.press("Enter");
    await page.waitForURL(/replay=/);
    await page.reload();
    await sees("speed");
    const link = page.url();
    expect(await copyLink()).toBe(link);
    await shoot("replay");
    await back(LAST, "HIGH SCORES");
    await forward(WITH_FORWARD, "speed");
    await page.waitForURL(link);
  });

  test("a score leads to its replay, and Back to the scores, also after a reload", async () => {
    const { page, sees, back, shoot, problems } = await open("scores");
    await shoot("scores");
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(device.viewport.width);
    await page.getByRole("link", { name: "Replay of ada" }).click();
    await sees("END");
    await page.reload();
    await sees("END");
    await back(MENU);
    await page.waitForURL(`${server.url}scores`);
    expect(problems).toEqual([]);
  });

  test("a finished match has a link for friends, and the banners of a rematch and a visitor take taps", async () => {
    const { page, sees, choose, back, touch, copyLink, shoot } = await open("connect4");
    await choose("Private match");
    const [, code] = await sees(/Code: (\w+)/);
    const friend = await sshPlay(server, `connect4 join ${code}`, { key: generateKey() });
    await friend.sees("resign");
    friend.send("\x1b");
    await friend.choose("Resign");
    await touch("review");
    await sees("next mistake");
    await page.keyboard.press("p");
    await page.waitForURL(/replay=\d+&key=/);
    await (await open(await copyLink())).sees("speed");
    await back(LAST, "next mistake");
    await back(WITH_FORWARD, "rematch");
    friend.send("r");
    await sees("Rematch?");
    await shoot("rematch");
    await touch("Rematch?");
    await friend.sees("resign");

    const maker = await open("connect4");
    await maker.choose("Private match");
    const [, room] = await maker.sees(/Code: (\w+)/);
    await maker.page.goto(`${server.url}snake`);
    await maker.choose("Watch the autopilot");
    await sshPlay(server, `connect4 join ${room}`, { key: generateKey() });
    await maker.sees("waiting for you");
    await maker.shoot("offer");
    await maker.touch("waiting for you");
    await maker.sees(/Your move|to move/);
  });

  test("a contest shows its clock, and Esc asks before it drops a score", async () => {
    await server.admin("event", "create", name, "--game", "snake", "--board", "B1x200|S1E199", "--minutes", "9");
    const { page, sees, choose, touch, shoot } = await open(`event?room=${name}`);
    await choose("Join");
    await sees("Your name");
    await page.keyboard.press("Enter");
    await sees("You are in");
    await server.admin("event", "start", name);
    await choose("Play");
    await sees(/[89]:\d\d to go/);
    await sees(/Score [1-9]/);
    await shoot("contest");
    await page.keyboard.press("Escape");
    await sees("will not count");
    await shoot("contest-leave");
    await touch("Stay");
    await sees("pause");
  });

  test("a dead link and the help speak of nothing that a browser lacks", async () => {
    const { page, sees, text, touch, shoot } = await open("snake?replay=999");
    await sees("There is no replay 999.");
    expect(await text()).not.toContain("arcade scores");
    await shoot("dead-link");
    await touch("OK");
    await page.waitForURL(server.url);
    await touch("help");
    await sees("─ Help");
    expect(await text()).not.toContain("Ctrl+C");
  });
});
