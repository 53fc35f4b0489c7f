import { readFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, describe, expect, test } from "vitest";
import { digitsDefinition } from "../src/games/digits/definition.ts";
import { snake } from "../src/games/snake/index.ts";
import { Match } from "../src/runtime/match.ts";
import { runSession } from "../src/session/run-session.ts";
import { scratch } from "./support/commands.ts";
import { FakeTerminal } from "./support/fake-terminal.ts";
import { jsonHere, runHere } from "./support/in-process.ts";
import { useArcade } from "./support/kit.ts";
import { closeTerminals, KEYS, play } from "./support/tty.ts";

afterAll(closeTerminals);

const ONE_MEAL = "B3x4|W4|W1S1E1W1|W4";

function firstDigit(seed) {
  const match = new Match(digitsDefinition, { setup: {}, seed });
  match.advance(match.nextTick);
  return match.state.line[0];
}

describe.concurrent("in a real terminal", () => {
  test("snake asks for a name, plays, and ends with any key", async () => {
    const home = scratch();
    const tty = play(home, ["snake", "1", ONE_MEAL]);
    await tty.sees("Name >");
    tty.send("\r");
    await tty.sees("Name Invalid: must be longer than 0 characters.\nName >");
    tty.send(`${"é".repeat(501)}\r`);
    await tty.sees("at most 1,000 bytes");
    tty.send("漢字漢字\r");
    await tty.sees("SNAKE");
    await tty.sees("PRESS ANY KEY TO EXIT");
    expect(tty.text).toMatch(/GAME OVER.*漢字漢字.*SCORE: 1/s);
    expect(tty.lines.find((line) => line.includes("漢")).indexOf("漢")).toBe(36);
    expect(tty.output).toContain("\x07");
    tty.send("x");
    expect([await tty.exit(), tty.restored]).toEqual([0, true]);
    expect(await jsonHere(home, ["arcade", "scores", "snake"])).toMatchObject([
      { name: "漢字漢字", score: 1, rank: 1, replay: 1 },
    ]);
  });

  test("coinfall shows the player and five lines ahead, and scores", async () => {
    const home = scratch();
    await runHere(home, ["game", "upload", "-", "--name", "tiny"], { input: "o-1--\no-2-o" });
    const tty = play(home, ["game", "play", "tiny"]);
    // Each line of the map has two rows here, and its first is the last in sight.
    await tty.sees(/│ {4}V {5}│\n(.*│ {10}│\n){9}.*│\(\)--1 ----│\n.*╰/);
    tty.send("aaa");
    await tty.sees(/SCORE: 2.*2 of 3 coins/s);
    await tty.choose("Leave");
    expect([await tty.exit(), tty.lines[0]]).toEqual([0, "Score: 2"]);
  });
});

describe("with the test's clock", () => {
  const { open, clock } = useArcade();

  test("digits ignores a paste and other keys, prints its figures and exits by itself", async () => {
    const tty = (await open()).local(["digits", "--seed", "5"]);
    await tty.sees(`━ ${firstDigit(5)} ━`);
    tty.send(`\x1b[200~0123456789\x1b[201~x${firstDigit(5)}${firstDigit(5)}`);
    await clock.advance(5000);
    await tty.sees("DANGER");
    await tty.sees(/Accuracy 50%.*High scores/s);
    expect(await tty.exit()).toBe(0);
    expect(tty.text).toContain("Removed: 1\nGuesses: 2\nAccuracy: 50%");
  });

  test("digits --line stays on one line", async () => {
    const tty = (await open()).local(["digits", "--line", "--seed", "5"]);
    await tty.sees(`[${firstDigit(5)}`);
    tty.send(String(firstDigit(5)));
    expect(await tty.exit()).toBe(0);
    expect(tty.text).toMatch(/^\[\d{11}\] removed 1\nRemoved: 1\nGuesses: 1\n/);
  });

  test("digits --line plays through pipes without escape codes", async () => {
    const { status, stdout } = await (await open()).run(["digits", "--line"], { input: "12x" });
    expect([status, stdout.includes("\x1b")]).toEqual([0, false]);
    expect(stdout).toContain("Removed: 0\nGuesses: 2\n");
  });

  test("the menu keeps settings, shows the best score, and leads to its replay", async () => {
    const arcade = await open();
    const first = arcade.local();
    await first.choose("Settings");
    await first.choose("Name");
    await first.sees("score tables");
    first.send("\x15Ada\r");
    await first.loses("score tables");
    await first.choose("Bell");
    await first.choose("Theme");
    await first.sees("◂ light ▸");
    first.send(KEYS.interrupt);
    await first.exit();

    const game = arcade.local(["snake", "--board", ONE_MEAL]);
    await game.sees("YOU WIN");
    expect(game.output).not.toContain("\x07");
    const menu = arcade.local([], { depth: 8 });
    await menu.sees("Quit");
    expect(menu.text).not.toMatch(/Snake +best|★/);
    const classic = arcade.local(["snake"]);
    await classic.sees("GAME OVER");
    await arcade.local().sees(/Snake +best (\d+).*★ \1 by Ada in classic/s);
    expect(menu.output).toContain("48;5;231");
    await menu.choose("High scores");
    await menu.sees("Snake: classic");
    menu.send("/");
    await menu.sees("Find a table");
    menu.send("board\r");
    await menu.sees(/1 of 1 with "board".*Snake: board.*1 {2}Ada/s);
    menu.send(KEYS.enter);
    await menu.sees("END");
  });

  test("snake ends on a screen that a held key does not dismiss", async () => {
    const tty = (await open()).session({ owner: true });
    tty.link.exited = runSession(tty.session, () => snake.shortCommands.snake.run(tty.session, ["1", ONE_MEAL]));
    await tty.sees("Name >");
    await tty.press("ada\r");
    await tty.sees("PRESS ANY KEY TO EXIT");
    for (let repeats = 0; repeats < 30; repeats++) {
      await tty.press(KEYS.right);
      await clock.advance(30);
    }
    expect(tty.text).toContain("GAME OVER");
    await clock.advance(500);
    await tty.press(KEYS.right);
    expect(await tty.exit()).toBe(0);
  });

  test("a game can be played again, watched, and exported as a file and a cast", async () => {
    const arcade = await open();
    const folder = scratch();
    const tty = arcade.local(["snake", "--seed", "0"]);
    await tty.sees("GET READY");
    tty.send(KEYS.down);
    await tty.choose("Play again");
    await tty.sees("GET READY");
    await tty.sees(/GAME OVER.*Rank 1 · your best is 0.*High scores: classic, seed 0.*▸ 1 /s);
    tty.send(KEYS.escape);
    expect(await tty.exit()).toBe(0);

    const [file, cast] = [join(folder, "game.json"), join(folder, "game.cast")];
    for (const path of [file, cast]) expect((await arcade.run(["replay", "export", "1", "-o", path])).status).toBe(0);
    expect((await arcade.run(["replay", "export", "2", "-o", file])).stderr).toContain("already exists");
    const [header, ...events] = readFileSync(cast, "utf8")
      .trimEnd()
      .split("\n")
      .map((line) => JSON.parse(line));
    const shown = new FakeTerminal(clock, header);
    for (const [, , output] of events) shown.receive(output);
    await shown.settled();

    const viewer = (await open()).local(["replay", file]);
    await viewer.sees("END");
    const crash = (screen) => screen.lines.find((line) => line.includes("xx"));
    expect(crash(viewer)).toContain("xx");
    expect(crash(shown)).toBe(crash(viewer));
    viewer.send(KEYS.left + KEYS.up);
    await viewer.sees("PAUSED 2×");
    expect(crash(viewer)).toBeUndefined();
    viewer.send(KEYS.right);
    await viewer.sees("xx");
  });

  test("digits takes the digit that it shows", async () => {
    const tty = (await open()).local(["digits", "--seed", "5"]);
    await tty.sees(`━ ${firstDigit(5)} ━`);
    tty.send(String(firstDigit(5)));
    await tty.sees("Removed 1");
  });

  test("the map picker removes a map after asking, and takes a pasted one", async () => {
    const arcade = await open();
    const tty = arcade.local(["coinfall"]);
    await tty.sees("SKYDIVE");
    tty.send(`${KEYS.down}x`);
    await tty.choose("Remove it");
    await tty.loses("cavern");
    expect(await arcade.json(["coinfall", "list"])).toHaveLength(4);
    tty.send("\x1b[200~o\r\to\x1b[201~");
    await tty.sees("a map with 2 coins");
    tty.send("mine\r");
    await tty.sees(/mine +2 coins/);
  });
});
