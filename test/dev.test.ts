// `arcade dev` as an author meets it: each save brings them back to where they were, and no mistake ends it.

import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { fileWith } from "./support/commands.ts";
import { KEYS, useArcade } from "./support/kit.ts";

const { open, clock } = useArcade({ ladders: false });

const [PAUSE, BACK, STEP, SEAT, AGAIN] = ["\x10", "\x1a", "\x19", "\x0f", "\x12"];
const PARTY = readFileSync("src/game/template-party.mjs", "utf8");

/** Adds up the digits that are pressed. The given fields come last, in line 10, and replace the others. */
const adder = (fields = "") => `export default {
  kind: "solo", id: "adder", version: 1, title: "Adder", tagline: "Adds.",
  start: (random) => ({ sum: 0, ticks: 0, luck: random.int(1e6) }),
  key: (key) => Number(key) || undefined,
  move(s, n) { s.sum += n; },
  isOver: () => false,
  score: (s) => s.sum,
  draw(c, s) { c.text(0, 0, \`sum \${s.sum}; ticks \${s.ticks}; luck \${s.luck};\`); },

  ${fields}
};`;
const TICKS = "interval: () => 100, tick(s) { s.ticks++; },";

/** Each seat in turn enters a word, and sees only its own. */
const WORDS = `export default {
  kind: "general", id: "words", version: 1, title: "Words", tagline: "Say one.", seats: [2, 6],
  options: { size: { label: "Size", values: [1, 2, 3] } },
  start: (_, { seats, options }) => ({ turn: 0, words: Array(seats).fill(""), size: options.size }),
  turn: (s) => s.turn,
  ask: () => "Word",
  legal: () => ["beep"],
  move(s, word, _, seat) { s.words[seat] = word; s.turn = (seat + 1) % s.words.length; },
  view: (s, own) => ({ ...s, words: s.words.map((word, seat) => (seat === own ? word : word && "?")) }),
  result: () => undefined,
  draw(c, s, { seat }) { c.text(0, 0, \`\${seat ?? "nobody"} sees [\${s.words}] size \${s.size}\`); },
};`;

async function dev(name, source, flags = [], options = {}) {
  const arcade = await open();
  const file = fileWith(name, source);
  const tty = arcade.local(["dev", file, ...flags], { width: 160, ...options });
  return Object.assign(tty, { arcade, file, save: (text) => writeFileSync(file, text) });
}

async function afterMoves(fields, keys = "123") {
  const tty = await dev("adder.mjs", adder(fields));
  await tty.sees("sum 0;");
  await tty.press(...keys);
  return tty;
}

describe("a game", () => {
  test("a save plays the same moves with the same seed by the new rules, and nothing is stored", async () => {
    const tty = await afterMoves();
    const [luck] = await tty.sees(/luck \d+;/);
    tty.save(adder("move(s, n) { s.sum += 10 * n; }, isOver: (s) => s.sum > 99"));
    await tty.sees(`sum 60; ticks 0; ${luck}`);
    await tty.press("9");
    await tty.sees("Game over. Score 150.");
    await tty.press(AGAIN);
    await tty.sees(`sum 0; ticks 0; ${luck}`);
    await tty.press(KEYS.escape);
    await tty.choose("Leave");
    expect(await tty.exit()).toBe(0);
    for (const table of ["scores", "replays"])
      expect(await tty.arcade.store.read((db) => db.selectFrom(table).selectAll().execute())).toEqual([]);
  });

  test("it stops before a move that is now refused, and keeps the rest for the next save", async () => {
    const tty = await afterMoves();
    tty.save(adder("move(s, n) { if (n === 2) return false; s.sum += n; }"));
    await tty.sees("move 2: The move 2 is now refused.");
    await tty.sees("sum 1;");
    tty.save(adder());
    await tty.sees("sum 6;");
    expect(tty.text).not.toContain("refused");
  });

  test("an error shows its cause, line and output, and the save that mends it makes that move", async () => {
    const tty = await afterMoves('move(s, n) { console.log("got", n); if (n === 3) oops(); s.sum += n; }');
    await tty.sees("move 3: It failed in move: 'oops' is not defined.");
    await tty.sees(/move 2 +got 2\n.*move 3 +got 3\n/);
    await tty.sees("Line 10: move(s, n) { console.log(");
    await tty.sees("sum 3;");
    tty.save(adder());
    await tty.sees("sum 6;");
  });

  test.each([
    ["a syntax error", adder("move(s) { s.sum = ; }"), /cannot be loaded.*unexpected token.*Line 10: move/s],
    ["half a file", adder().slice(0, 200), "cannot be loaded"],
    ["an empty file", "", "empty."],
    ["no file", undefined, "Cannot read"],
    ["an error in start", adder("start: () => nothing"), /failed in start.*Line 10/s],
    ["an error in draw", adder("draw(c) { c.write(); }"), /failed in draw.*Line 10/s],
    ["an endless loop", adder("move(s, n) { while (n === 1); }"), /move 1: It failed in move.*endless.*Line 10/s],
  ])("after %s a picture stays, and the next save is back at the same move", async (_name, source, said) => {
    const tty = await afterMoves();
    await tty.sees("sum 6;");
    if (source === undefined) rmSync(tty.file);
    else tty.save(source);
    await tty.sees(said);
    expect(tty.text).toMatch(/sum \d;/);
    tty.save(adder("move(s, n) { s.sum += 2 * n; }"));
    await tty.sees("sum 12;");
    expect(tty.text).not.toContain("STOPPED");
  });

  test("a file that does not load at first, and an error in key, are shown too", async () => {
    const tty = await dev("adder.mjs", "export default {");
    await tty.sees("cannot be loaded");
    tty.save(adder("key: (key) => kye"));
    await tty.sees("sum 0;");
    await tty.press("1");
    await tty.sees("It failed in key: 'kye' is not defined.");
  });

  test("a change in draw is noted once", async () => {
    const tty = await afterMoves('draw(c, s) { c.text(0, 0, "sum " + s.sum++ + ";"); }');
    await tty.sees("sum 6;");
    expect(tty.text.match(/Note: "draw" changed the state/g)).toHaveLength(1);
  });

  test("it pauses and steps by ticks, each line has its time, and a move in the past replaces the future", async () => {
    const fields = 'interval: () => 100, tick(s) { console.log("tick", ++s.ticks); },';
    const tty = await afterMoves(fields, "");
    await tty.sees("ticks 5;");
    await tty.press(PAUSE);
    const ticks = Number((await tty.sees(/ticks (\d+);/))[1]);
    await clock.advance(1000);
    await tty.press("4", STEP, STEP);
    await tty.sees(`sum 4; ticks ${ticks + 2};`);
    await tty.press(BACK, BACK, BACK, BACK);
    await tty.sees(`sum 0; ticks ${ticks - 1};`);
    expect(tty.text).toMatch(/0:00\.2 +tick 2\n.*0:00\.3 +tick 3\n/);
    await tty.press(STEP, STEP);
    await tty.sees(`sum 4; ticks ${ticks};`);
    await tty.press(BACK, "7", STEP);
    await tty.sees(`sum 7; ticks ${ticks + 1};`);
    await tty.press(PAUSE);
    await tty.sees(/sum 7; ticks 2\d;/);
  });

  test("after an error in a tick, the mended game waits at that tick", async () => {
    const tty = await afterMoves("interval: () => 100, tick(s) { if (++s.ticks === 4) oops(); },", "");
    await tty.sees("0:00.4: It failed in tick");
    tty.save(adder(TICKS));
    await tty.sees("PAUSED");
    await clock.advance(1000);
    expect(tty.text).toContain("ticks 4;");
  });

  test("each seat has its own view and text field, and the keyboard follows the turn", async () => {
    const tty = await dev("words.mjs", WORDS, ["--seats", "3", "--bots", "1", "--option", "size=2"]);
    await tty.sees("Word");
    await tty.press(..."p? r", KEYS.enter);
    await tty.sees("▸ Player 2");
    await tty.press(..."zy", KEYS.enter);
    await tty.sees(
      /0 sees \[p\? r,\?,\?\] size 2.*1 sees \[\?,zy,\?\].*2 sees \[\?,\?,beep\].*nobody sees \[\?,\?,\?\]/,
    );
    tty.resize(80, 24);
    await tty.press(SEAT, SEAT, SEAT);
    await tty.sees(/Bot 3.*▸ Spectator/);
    await tty.press(KEYS.escape);
    await tty.choose("Seats");
    await tty.press(KEYS.escape);
    await tty.sees("0 sees [,,,] size 2");
  });

  test("a save gives the same picture of a party with bots, at every size", async () => {
    const tty = await dev("party.mjs", PARTY, ["--bots", "3"], { width: 80 });
    await tty.sees("Time 40");
    await tty.press(KEYS.up, PAUSE);
    const picture = () => tty.lines.slice(1).join("\n");
    const before = picture();
    tty.save(`${PARTY}// more`);
    await tty.sees("save 1");
    await clock.advance(200);
    expect(picture()).toBe(before);
    for (const { text } of await tty.atSizes()) expect(text).toContain("▸ Player 1");
  });
});

describe("a bot", () => {
  const python = (third) =>
    `turns = 0\ndef move(state):\n    global turns\n    turns += 1\n    print("turn", turns)\n    return ${third} if turns == 3 else turns % 7 + 1\n`;
  const column = (number) => `export function move() { console.log("column ${number}"); return ${number}; }`;

  test("its output is beside each move, then its traceback, and a save plays the game out", async () => {
    const tty = await dev("bot.py", python("1 / 0"), ["--game", "connect4", "--seed", "1"]);
    await tty.sees("Its move 3 failed: ZeroDivisionError", 60_000);
    expect(tty.text).toMatch(/move 2 +turn 2\n.*move 3 +turn 3\n.*Traceback.*Line 6: return 1 \/ 0/s);
    tty.save(python("1"));
    await tty.sees(/move 4 +turn 4/);
    expect(tty.text).not.toContain("Traceback");
  }, 90_000);

  test("against a file it plays to the end, steps back, and plays again at a save", async () => {
    const tty = await dev("bot.mjs", column(1), ["--game", "connect4", "--against", fileWith("other.mjs", column(2))]);
    await tty.sees("bot.mjs wins");
    await tty.press(BACK, BACK);
    await tty.loses("move 4 ");
    expect(tty.text).toMatch(/move 3 +column 1/);
    await tty.press(STEP, STEP);
    await tty.sees("bot.mjs wins");
    tty.save(column(5));
    await tty.sees(/bot.mjs wins.*move 4 +column 5/s);
  });

  test("it asks for the game, and a save keeps the author's own moves against it", async () => {
    const tty = await dev("bot.mjs", column(1), ["--against", "me"]);
    await tty.choose("Connect 4");
    for (const move of [1, 2, 3]) {
      await tty.sees(new RegExp(`Me to move.*move ${move} +column 1`, "s"));
      await tty.press("7");
    }
    await tty.sees("bot.mjs wins");
    tty.save(`let n = 0; export const move = () => 1 + (n++ % 2);`);
    await tty.sees(/Me to move +move 4/);
    await tty.press(BACK, BACK, "6");
    await tty.sees(/Me to move +move 4/);
    await tty.press(BACK, BACK, "7");
    await tty.sees(/Me to move +move 4/);
    await tty.press("7");
    await tty.sees("Me wins");
  });

  test("it plays a stored bot, and the battle of snakes", async () => {
    const tty = await dev("bot.mjs", 'export const move = () => (console.log("north"), "up");', ["--game", "snake"]);
    await tty.sees(/move 2 +north/);
    await tty.arcade.run("bot submit - --name two --game connect4 --language javascript", { input: column(2) });
    await tty.arcade
      .local(["dev", fileWith("a.mjs", column(1)), "--game", "connect4", "--against", "two"])
      .sees("a.mjs wins");
  });
});

test.each([
  ["bot.py", "def move(s): pass", [], "say what it plays: --game snake, connect4"],
  ["bot.js", "// export default\nexport { move };\nconst move = () => 1;", [], "say what it plays"],
  ["bot.py", "def move(s): pass", ["--game", "snake", "--against", "me"], "Only bots play"],
  ["bot.py", "def move(s): pass", ["--game", "connect4", "--against", "nobody"], '"nobody" is neither'],
  ["game.mjs", adder(), ["--game", "connect4"], "is a game"],
])("%s with the wrong flags is told what is right: %#", async (name, source, flags, words) => {
  const result = await (await open()).run(["dev", fileWith(name, source), ...flags]);
  expect(result).toMatchObject({ status: 2, stderr: expect.stringContaining(words) });
});

test.each([
  [["--seats", "9"], "--seats must be from 2 to 6"],
  [["--option", "size=9"], "must be one of 1, 2, 3"],
  [["--option", "speed=1"], 'no option "speed"'],
])("%s is refused for a game that does not offer it", async (flags, words) => {
  const tty = await dev("words.mjs", WORDS, flags);
  expect(await tty.exit()).toBe(2);
  expect(tty.errors + tty.text).toContain(words);
});

test("a remote player has no such command", async () => {
  expect(await (await open()).run(`dev ${fileWith("game.mjs", adder())}`)).toMatchObject({ status: 2, stdout: "" });
});

test.each(["solo", "two-player", "party"])("the %s starter is printed over SSH, ready to hand in", async (kind) => {
  const arcade = await open();
  const { stdout, stderr } = await arcade.run(`create-game my-game --kind ${kind}`);
  expect(stdout).toContain('title: "My game"');
  expect(stderr).toMatch(/arcade dev my-game.mjs.*games submit - < my-game.mjs/s);
  expect(await arcade.json("games submit -", { input: stdout })).toEqual({ id: "my-game", revision: 1 });
});
