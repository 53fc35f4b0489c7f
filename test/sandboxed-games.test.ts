// A game from outside cannot make its replay differ from its match, and cannot hold up any other.

import { execFileSync } from "node:child_process";
import { describe, expect, test } from "vitest";
import { trialMatch } from "../src/runtime/match.ts";
import { Playback } from "../src/runtime/playback.ts";
import { Viewer } from "../src/runtime/viewer.ts";
import { manifestOf, pictureOf, sandboxed } from "./support/outside.ts";

/** A game for one that ends after five moves, with some of its fields replaced. */
const solo = (fields = "", before = "") => `${before}
export default {
  kind: "solo", id: "test", version: 1, title: "Test", tagline: "For a test.",
  start: () => ({ n: 0, score: 0 }),
  key: () => 1,
  move(s) { s.n++; s.score += 10; },
  isOver: (s) => s.n >= 5,
  score: (s) => s.score,
  draw(c, s) { c.text(0, 0, \`score \${s.score}\`); },
  ${fields}
};`;

async function played(game, moves = [1, 1, 1, 1, 1], seed = 7) {
  const match = trialMatch(game, seed);
  for (const [index, move] of moves.entries()) {
    await pictureOf(match, 0);
    await match.instance.key("a", 0);
    await match.apply(137 * (index + 1), { seat: 0, move });
  }
  return match;
}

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
    ["a loop", "move() { for (;;); }", /in move: it used more than 2000 ms.*endless loop.*line 10/],
    [
      "a loop in a built-in",
      "move() { Array(2 ** 31).fill(0, 2 ** 31).indexOf(1); Array(2 ** 32 - 1).join(''); }",
      /in move/,
    ],
    ["full memory", "move(s) { for (s.all = []; ; ) s.all.push(new Uint8Array(2 ** 22)); }", /more than 128 MB/],
    ["endless recursion", "move(s) { const deeper = () => deeper() + 1; deeper(); }", /stack overflow/],
    [
      "a wrong colour",
      "draw(c) {\nc.fill('pink');\nc.text(0, 0, 'a'); }",
      /in draw: there is no colour "pink".*line 11/,
    ],
    ["a huge move", "key: () => 'x'.repeat(5000)", /in key: .*a move can have 4 KB/],
    ["a forged answer", 'move() { JSON.stringify = () => \'{"status":{"turn":[99]}}\'; }', /its answer is wrong/],
  ])("of %s", async (_, fields, words) => {
    await expect(sandboxed(solo(fields)).then(played)).rejects.toThrow(words);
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
  const stuck = played(looping).catch(() => "stuck");
  expect(await Promise.race([stuck, played(other).then(() => "other")])).toBe("other");
  expect(await stuck).toBe("stuck");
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
