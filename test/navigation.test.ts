// Leaving a screen and returning to it: Back, Forward, and the addresses of replays.
import { expect, test } from "vitest";
import { BROWSER_KEYS } from "../src/terminal/web-page.ts";
import { admin, KEYS, useArcade } from "./support/kit.ts";

const { open, clock } = useArcade();
const [BACK, FORWARD] = [BROWSER_KEYS.back.bytes, BROWSER_KEYS.forward.bytes];
const ADA = { name: "ada" };
const CORRIDOR = "B1x200|S1E199";

test.each([
  ["High scores", "High scores ─"],
  ["Your profile", "Here since"],
  ["Settings", "Theme"],
  ["Online", "to challenge"],
  ["Digits", "▸ Race"],
])("Forward returns to %s, unless another key came between", async (entry, text) => {
  const page = (await open()).web("", ADA);
  await page.choose(entry);
  await page.sees(text);
  await page.press(BACK);
  await page.loses(text);
  await page.press(FORWARD);
  await page.sees(text);
  await page.press(BACK, KEYS.down, FORWARD);
  expect(page.text).not.toContain(text);
});

test("Forward returns through the settings to the keys", async () => {
  const page = (await open()).web("", ADA);
  for (const entry of ["Settings", "Keys"]) await page.choose(entry);
  await page.sees("Reset");
  await page.press(BACK, BACK);
  await page.sees("You are ada");
  await page.press(FORWARD, FORWARD);
  await page.sees("Reset");
});

test("Forward returns through the console's lists, but repeats no action", async () => {
  const arcade = await open();
  const page = arcade.web("", ADA);
  await page.sees("You are ada");
  await admin(arcade, "grant", "ada");
  for (const entry of ["Console", "More", "Log"]) await page.choose(entry);
  await page.sees("The latest first.");
  await page.press(BACK, BACK, BACK);
  await page.sees("You are ada");
  await page.press(FORWARD, FORWARD, FORWARD);
  await page.sees("The latest first.");
  await page.press(BACK, BACK);
  await page.choose("Freeze the canvas");
  await page.sees("Cancel");
  await page.press(BACK, FORWARD);
  expect(page.text).not.toContain("Cancel");
});

test("Forward returns to a lobby's help, and to the game that a link opened", async () => {
  const page = (await open()).web("digits", ADA);
  await page.sees("▸ Race");
  await page.press("?", BACK, BACK);
  await page.sees("You are ada");
  await page.press(FORWARD);
  await page.sees("▸ Race");
  await page.press(FORWARD);
  await page.sees("─ Help");
});

test("Back asks in a waiting room and before an arena's score is lost, and Forward finds the same room", async () => {
  const page = (await open()).web("snake", ADA);
  await page.choose("Private arena");
  const [code] = await page.sees(/Code: \w+/);
  await page.press(BACK);
  await page.choose("Leave");
  await page.sees("Campaign");
  await page.press(FORWARD);
  await page.sees(code);
  await page.press(KEYS.down, KEYS.left, KEYS.left);
  await page.sees("0:30");
  await page.choose("Start");
  await page.sees("ARENA");
  // A snake that nobody steers meets a fruit sooner or later.
  for (let seconds = 0; !page.text.includes("will not count"); seconds++) {
    expect(seconds).toBeLessThan(2000);
    await clock.advance(1000);
    if (page.text.includes("waiting room ─")) await page.choose("Start");
    else if (/ada +[1-9]/.test(page.text) && !page.text.includes("Round over")) await page.press(BACK);
  }
  await page.choose("Stay");
  for (let seconds = 0; seconds < 31 && !page.text.includes("Round over"); seconds++) await clock.advance(1000);
  await clock.advance(500);
  await page.press("r");
  await page.sees("speed");
  await clock.until(() => /^snake\?replay=\d+/.test(page.address));
});

test("the replay of a solo game has an address, which a terminal shows as a link", async () => {
  const arcade = await open();
  const tty = arcade.ssh("snake --board B1x2|S1E1", ADA);
  await tty.sees("Play again");
  await clock.advance(1000);
  await tty.choose("Watch the replay");
  await tty.sees("C link");
  await tty.press("c");
  const [, address] = await tty.sees(/arcade\.test\/(\S+)/);
  await arcade.web(address, { name: "bob" }).sees("END");
});

test("a contest's clock runs on the playing screen, and Esc asks before it drops a score", async () => {
  const arcade = await open();
  await admin(arcade, "event", "create", "cup", "--game", "snake", "--board", CORRIDOR, "--minutes", "5");
  await arcade.run("event join cup", ADA);
  await admin(arcade, "event", "start", "cup");
  const page = arcade.ssh(undefined, ADA);
  await page.sees("cup");
  await clock.advance(2000);
  await page.choose("Play");
  await page.sees(/Score [1-9]/);
  expect(page.text).toMatch(/4:\d\d to go/);
  await page.press(KEYS.escape);
  const [question, score] = await page.sees(/Your score of (\d+) will not count/);
  await clock.advance(60_000);
  expect(page.text).toContain(question);
  await page.choose("Stay");
  await page.settled();
  expect(page.text).toMatch(new RegExp(`Score ${score}.*3:\\d\\d to go`, "s"));
  await page.press(KEYS.escape);
  await page.choose("Leave");
  await page.sees("All the standings");
});

test("a letter that steers does not quit the menu or a replay", async () => {
  const arcade = await open();
  await arcade.ssh("snake --board B1x2|S1E1", ADA).sees("Play again");
  const tty = arcade.ssh(undefined, ADA);
  for (const entry of ["Settings", "Keys", "Up"]) await tty.choose(entry);
  await tty.sees("Press a letter");
  await tty.press("q", KEYS.escape, KEYS.escape);
  await tty.sees("▸ Settings");
  await tty.press("q");
  await tty.sees("▸ Online");
  const replay = arcade.ssh("replay 1", ADA);
  await replay.sees("END");
  await replay.press(" ", "q");
  await replay.sees("2×");
});

test("only the command line hears of a command that helps", async () => {
  const arcade = await open();
  expect((await arcade.run("replay export 9")).stderr).toContain('There is no replay 9; "arcade scores" lists');
  await arcade.web("snake?replay=9", ADA).sees("There is no replay 9.");
});
