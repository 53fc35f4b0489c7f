// A game from outside cannot make its replay differ from its match, and cannot hold up any other.

import { execFileSync } from "node:child_process";
import { describe, expect, test } from "vitest";
import { trialMatch } from "../src/runtime/match.ts";
import { Playback } from "../src/runtime/playback.ts";
import { Viewer } from "../src/runtime/viewer.ts";
import { pause } from "./support/commands.ts";
import { processesOf } from "./support/lanes.ts";
import { manifestOf, pictureOf, played, sandboxed, solo } from "./support/outside.ts";

const forTwo = (
  fields,
) => `export default { kind: "general", id: "test", version: 1, title: "Test", tagline: "For a test.",
  seats: 2, start: () => ({ n: 0 }), move() {}, result() {}, draw() {}, ${fields} };`;

async function replayed({ game, replay }) {
  const { match } = new Playback(game, JSON.parse(JSON.stringify(replay))).seek(replay.duration);
  await match.settled();
  return match;
}

describe("a replay agrees with its score", () => {
  test.each([
    ["Math.random in a move", "move(s) { s.n++; s.score += Math.floor(Math.random() * 1000); }"],
    [
      "Math.random at the top",
      "move(s) { s.n++; s.score += SECRET; }",
      "const SECRET = 1 + Math.floor(Math.random() * 1e6);",
    ],
    [
      "Math.random in draw too",
      "draw() { Math.random(); }, move(s) { s.n++; s.score += Math.floor(Math.random() * 1000); }",
    ],
    ["the date", "move(s) { s.n++; s.score += Date.now() % 1000 + new Date().getFullYear(); }"],
    ["a change in draw", "draw(c, s) { s.score += 1000; }"],
    ["a variable outside the state", "move(s) { s.n++; s.score = total += 10; }", "let total = 0;"],
    [
      "such a variable in draw and key",
      "draw() { total++; }, key: () => total++, move(s) { s.n++; s.score += total; }",
      "let total = 1;",
    ],
    ["a change in a refused move", "move(s, m) { s.score += 10; if (m === 0) return false; s.n++; }"],
  ])("in spite of %s", async (_, fields, before) => {
    const match = await played(await sandboxed(solo(fields, before)), [1, 0, 1, 1, 0, 1, 1]);
    expect(match.outcome).toBeDefined();
    expect(match.scoreOf(0)).toBeGreaterThan(0);
    const again = await replayed(match);
    expect([again.scoreOf(0), again.outcome]).toEqual([match.scoreOf(0), match.outcome]);
  });

  test("Math.random follows the seed, and the date is the day of the match plus its time", async () => {
    const game = await sandboxed(solo("move(s) { s.n++; s.score = Math.floor(Math.random() * 1e9); }"));
    const scores = await Promise.all([1, 1, 2].map(async (seed) => (await played(game, [1], seed)).scoreOf(0)));
    expect([scores[0] === scores[1], scores[0] === scores[2]]).toEqual([true, false]);
    const dated = await played(await sandboxed(solo("draw(c) { c.text(0, 0, new Date().toISOString()); }")), [1]);
    expect((await pictureOf(dated, 0)).text).toBe(new Date(dated.replay.date + 137).toISOString());
  });

  test("a shuffle by sorting gives the order that it gives in Node", async () => {
    const shuffle = "(next) => [5, 20, 52].map((n) => [...Array(n).keys()].sort(() => next() - 0.5).join()).join()";
    const generator = "let x = 1; const next = () => (x = (x * 16807) % 2147483647) / 2147483647;";
    const printed = [];
    await sandboxed(solo("", `${generator} console.log((${shuffle})(next));`), {
      print: (text) => printed.push(text),
    }).then(played);
    expect(printed[0]).toBe(
      execFileSync(process.execPath, ["-p", `${generator} (${shuffle})(next)`], { encoding: "utf8" }),
    );
  });
});

describe("the author is told", () => {
  test.each([
    ["a new state", "move: (s) => ({ ...s, n: s.n + 1 })", /in move: it returns a new state.*line 10/],
    ["a missing return", "isOver(s) { s.n >= 5; }", /in isOver: it must return true or false, not undefined.*line 10/],
    ["full memory", "move(s) { for (s.all = []; ; ) s.all.push(new Uint8Array(2 ** 22)); }", /more than 128 MB/],
    ["endless recursion", "move(s) { const deeper = () => deeper() + 1; deeper(); }", /stack overflow/],
    [
      "a wrong colour",
      "draw(c) {\nc.fill('pink');\nc.text(0, 0, 'a'); }",
      /in draw: there is no colour "pink".*line 11/,
    ],
    ["a huge move", "key: () => 'x'.repeat(5000)", /in key: .*a move can have 4 KB/],
    ["a refused allocation that it catches", "move() { try { new Uint8Array(2 ** 30); } catch {} }", /128 MB/],
    ["recursion in draw", "draw(c) { this.draw(c); }", /in draw: stack overflow.*line 10/],
    ["recursion in a built-in", "move() { JSON.parse('['.repeat(1e6)); }", /in move: its recursion went too deep/],
    ["a huge picture", "draw(c) { c.text(0, 0, 'x'.repeat(3e6)); }", /in draw: it draws too much.*line 10/],
    [
      "too many places to click",
      "draw(c, s, { onClick }) { for (let n = 0; n <= 5000; n++) onClick(c, n); }",
      /5,000 places/,
    ],
    ["a timer", "move() { setTimeout(() => {}); }", /in move: 'setTimeout' is not defined.*line 10/],
    ["a huge help", "help: ['x'.repeat(1e5)]", /can have 16 KB/],
    ["a forged answer", 'move() { JSON.stringify = () => \'{"status":{"turn":[99]}}\'; }', /its answer is wrong/],
  ])("of %s", async (_, fields, words) => {
    await expect(sandboxed(solo(fields)).then(played)).rejects.toThrow(words);
  });

  test.each([
    ["an import", 'import fs from "node:fs";', /no module "node:fs".*one file.*line 1/],
    ["a late import", 'await import("./more.js");', /no module ".*more.js".*one file.*line 1/],
    ["require", 'require("fs");', /'require' is not defined.*line 1/],
    ["a wait for nothing", "await new Promise(() => {});", /a promise that nothing will resolve/],
    ["full memory", "const all = []; for (;;) all.push(new Uint8Array(2 ** 24));", /more than 128 MB.*line 1/],
  ])("of %s while the file loads", async (_, before, words) => {
    await expect(manifestOf(solo("", before))).rejects.toThrow(words);
  });

  test.each([
    ["huge", "({ all: 'x'.repeat(1e6) })", /in view: its answer is longer than 250 KB/],
    ["deep", "Array(1000).fill().reduce((inner) => ({ inner }), {})", /in view: .*nested more than 200 deep/],
    ["circular", "(state.self = state)", /in view: circular/],
  ])("of a %s view", async (_, view, words) => {
    const { instance } = trialMatch(await sandboxed(forTwo(`view: (state) => ${view}`)), 1);
    await expect(instance.view(0)).rejects.toThrow(words);
  });

  test("of changes that are undone, and of what the game prints", async () => {
    const fields = "draw(c, s) { s.score++; }, move(s, m) { console.log('move', m); s.n++; return m === 1; }";
    let log = "";
    await played(await sandboxed(solo(fields), { checked: true, print: (text) => (log += text) }), [1, 0]);
    expect(log.match(/^.*?(\d|changed)/gm)).toEqual([
      'Note: "draw" changed',
      "move 1",
      'Note: "draw" changed',
      "move 0",
      "Note: A refused move changed",
      'Note: "draw" changed',
    ]);
  });

  test("of nothing where isOver gives a field that is not set yet, or a helper's name is near a field's", async () => {
    const fields = "isOver: (s) => s.lost, ticks: () => 1, move(s) { s.score += this.ticks(); }";
    expect((await played(await sandboxed(solo(fields)))).scoreOf(0)).toBe(5);
  });
});

test("a game that is slow, or large, goes on in another process with nothing lost", async () => {
  const heavy = "if (s.n === 2) for (let i = 0; i < 5e6; i++); if (s.n === 3) s.big = new Uint8Array(2 ** 24);";
  const match = await played(await sandboxed(solo(`move(s) { s.n++; s.score = 7 * s.score + 1; ${heavy} }`)));
  expect(match.scoreOf(0)).toBe(2801);
});

test("while one game loops, another is played to its end", async () => {
  const [looping, other] = await Promise.all(
    [solo("move() { while (true); }"), solo()].map((source) => sandboxed(source)),
  );
  const stuck = played(looping).catch(({ message }) => message);
  expect(await Promise.race([stuck, played(other).then(() => "other")])).toBe("other");
  expect(await stuck).toMatch(/in move: it used more than 2000 ms.*endless loop.*line 10/);
});

test("what a game prints is cut at 16 KB for each step, and the game goes on", async () => {
  const lengths = [];
  const fields = "move(s) { s.n++; for (let n = 0; n < 100; n++) console.log('x'.repeat(1000)); }";
  const match = await played(await sandboxed(solo(fields), { print: ({ length }) => lengths.push(length) }));
  expect([lengths, match.outcome.ending]).toEqual([Array(5).fill(16_384), "played"]);
});

test("a picture of any size is cut to the window, and a letter to ten code points", async () => {
  const draw = `draw(c) { c.cells(1e9, 1e9, "red").at(5e8, 5e8).fill("red"); c.part(-1e9, -1e9, 2e9, 2e9).box();
    c.pixels(1e9, 1e9, () => undefined); c.text(0, 0, "x".repeat(1e5)); c.text(0, 1, "a" + "\\u0301".repeat(5000)); }`;
  const { text } = await pictureOf(trialMatch(await sandboxed(solo(draw)), 1), 0);
  expect(text).toBe(`${"x".repeat(60)}\na${"\u0301".repeat(9)}`);
});

test.runIf(process.platform === "linux").each(["SIGKILL", "SIGINT"])(
  "a match goes on as it would have when its process gets %s from outside",
  async (signal) => {
    const fields = "move(s) { s.n++; s.score = total += Math.floor(Math.random() * 1000); }";
    const game = await sandboxed(solo(fields, "let total = 0;"));
    const match = await played(game, [1, 1]);
    const killed = processesOf("quick");
    expect(killed).not.toEqual([]);
    for (const pid of killed) process.kill(pid, signal);
    for (const time of [500, 600, 700]) await match.apply(time, { seat: 0, move: 1 });
    // A SIGINT that comes just as a call ends is lost, which does no harm.
    if (signal === "SIGKILL") expect(processesOf("quick").filter((pid) => killed.includes(pid))).toEqual([]);
    expect([match.scoreOf(0), match.outcome.ending]).toEqual([(await played(game)).scoreOf(0), "played"]);
  },
);

test.runIf(process.platform === "linux")("the computer's move is the same however busy the machine is", async () => {
  // All moves are equally good, so one playout more or less changes the choice. Only the bound on work ends the search.
  const lottery = forTwo(`legal: () => [...Array(40).keys()], result: (state) => state.result,
    move(state, move, random) { for (let n = 0; n < 9000; n++); state.result = { winner: random.int(2) }; }`);
  const game = await sandboxed(lottery);
  const think = (betweenBots) => trialMatch(game, 1).instance.think(0, "smart", 7, betweenBots);
  const alone = await think(false);
  const crowd = Promise.all([think(false), think(false), think(true)]);
  const [searcher] = processesOf("search");
  await pause(50);
  process.kill(searcher, "SIGSTOP");
  await pause(600);
  process.kill(searcher, "SIGCONT");
  expect(await crowd).toEqual([alone, alone, alone]);
});

test("a game has no file, process or network, and nothing of another match", async () => {
  const names = "[typeof process, typeof require, typeof fetch, typeof setTimeout, typeof ask, globalThis.left]";
  const game = await sandboxed(
    solo(
      `start() { const n = ${names}.join(); globalThis.left = 1; return { n, score: 0 }; }, draw(c, s) { c.text(0, 0, s.n); }`,
    ),
  );
  for (const seed of [1, 2]) expect((await pictureOf(trialMatch(game, seed), 0)).text).toBe("undefined,".repeat(5));
});

test("TypeScript runs, with the lines of its file", async () => {
  const types = 'import type { SoloGame } from "ttycade/game";\ninterface State { n: number }';
  const game = await sandboxed(solo("move(s: State): void { s.none.x; }", types), { language: "typescript" });
  await expect(played(game)).rejects.toThrow(/line 11/);
});

test("a part that begins outside its canvas is cut off there", async () => {
  const draw =
    "draw(c) { c.part(-2, 0, 5, 1).text(0, 0, 'hello world'); c.part(-3, 1, 7, 3).box().centre(0, 'abcde'); c.part(-9, 4, 5, 1).fill('red'); }";
  const { text } = await pictureOf(trialMatch(await sandboxed(solo(draw)), 1), 0);
  expect(text).toBe("llo\n───╮\ncde│\n───╯");
});

test("a cursor keeps its sets and its class, and keys that come at once are read in turn", async () => {
  const game = await sandboxed(`class Cursor { seen = new Set(); get count() { return this.seen.size; } }
    export default { kind: "general", id: "test", version: 1, title: "Test", tagline: "For a test.", seats: 2,
      start: () => ({}), move() {}, result() {}, draw() {}, cursor: () => new Cursor(),
      key: (key, state, cursor) => (cursor.seen.add(key), cursor.count) };`);
  const [match, viewer] = [trialMatch(game, 1), new Viewer(game)];
  const counts = [..."abac"].map((name) => viewer.moveFor(match, 0, { type: "key", name }));
  expect(await Promise.all(counts)).toEqual([1, 2, 2, 3]);
});

describe("the hash of the rules", () => {
  const FILE = `const STEP = 10, INK = "red";
    const label = (s) => "score " + s.score;
    function bonus(s) { return s.n === 99 ? 5 : 0; }
    const game = { kind: "solo", id: "test", version: 1, title: "Test", tagline: "For a test.",
      start: () => ({ n: 0, score: 0, label: 0 }), key: () => 1, summary: () => "a",
      move(s) { s.n++; s.score += STEP + bonus(s) + s.label + this.summary().length; },
      isOver: (s) => s.n >= 5, score: (s) => s.score,
      draw(c, s) { c.text(0, 0, label(s), { color: INK }); } };
    export default game;`;

  test.each([
    ["the title", '"Test"', '"Other"', true],
    ["the picture", "c.text(0, 0", "c.text(1, 1", true],
    ["a constant and a helper of the picture", /"red"|"score "/g, '"blue"', true],
    ["the keys", "key: () => 1", "key: () => 2", true],
    ["comments, spacing and quotes", 'kind: "solo",', "/* Alone. */\n\n kind: 'solo',", true],
    ["a constant of the rules", "STEP = 10", "STEP = 11", false],
    ["a rare case in a helper", "99 ? 5", "99 ? 6", false],
    ["a field of the look that the rules call", '() => "a"', '() => "ab"', false],
    ["the version", "version: 1", "version: 2", false],
  ])("with a change of %s", async (_, from, to, same) => {
    const [before, after] = await Promise.all([FILE, FILE.replace(from, to)].map((source) => manifestOf(source)));
    expect(FILE.replace(from, to)).not.toBe(FILE);
    expect(before.rules === after.rules).toBe(same);
  });
});
