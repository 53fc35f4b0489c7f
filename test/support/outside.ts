// Games from outside, as entries for the kit.

import { readFileSync } from "node:fs";
import { entryOf } from "../../src/features/plugins/entry.ts";
import { GameFault } from "../../src/runtime/definition.ts";
import { guardedDefinition } from "../../src/runtime/guard.ts";
import { trialMatch } from "../../src/runtime/match.ts";
import { Viewer } from "../../src/runtime/viewer.ts";
import { describeCodeFault, hashOf } from "../../src/sandbox/sandbox.ts";
import { Grid } from "../../src/terminal/grid.ts";
import { Pane } from "../../src/terminal/pane.ts";
import { themeFor } from "../../src/ui/theme.ts";
import { gameSandbox } from "./sandboxes.ts";

const fail = (fault) => new GameFault(`It failed in ${fault.step}: ${describeCodeFault(fault)}.`);

export const manifestOf = (source, language = "javascript") =>
  gameSandbox.describe({ language, source }, { owner: "test", fail });

/** The definition of the game in that source, which runs in the sandbox. */
export async function sandboxed(source, { language = "javascript", ...use } = {}) {
  const load = async () => ({ language, source });
  return gameSandbox.define(await manifestOf(source, language), {
    hash: hashOf(source),
    load,
    owner: "test",
    fail,
    ...use,
  });
}

/** A game as a file. Its functions must use no variables but those that `before` declares. */
export function sourceOf(game, before = "") {
  const fields = Object.entries(game).map(([name, value]) => {
    const text = typeof value === "function" ? String(value) : JSON.stringify(value);
    return /^\w+\(/.test(text) ? text : `${name}: ${text}`;
  });
  return `${before}\nexport default {\n${fields.join(",\n")}\n};\n`;
}

/** The picture of a match for that seat, once it has arrived. */
export async function pictureOf(match, seat, width = 60, height = 22) {
  const grid = new Grid(width, height);
  do {
    await grid.late?.ready;
    grid.clear();
    new Viewer(match.game).draw(new Pane(grid), themeFor("dark", 8, false), match, seat);
  } while (grid.late);
  const row = (y) => Array.from({ length: width }, (_, x) => grid.textAt(y * width + x)).join("");
  const lines = Array.from({ length: height }, (_, y) => row(y).trimEnd());
  return { text: lines.join("\n").trimEnd(), inks: grid.inks.join(), papers: grid.papers.join() };
}

const FILES = ["reversi", "light-cycles", "battleship", "quiz"].map((name) => `examples/${name}.mjs`);
const examples = new Map();
for (const file of [...FILES, "src/game/template.mjs"])
  examples.set((await import(/* @vite-ignore */ `../../${file}`)).default, await sandboxed(readFileSync(file, "utf8")));

/** An example runs in the sandbox. Any other game runs in this thread, as a built-in one does, so it can use the test's variables. */
export const outside = (game) => entryOf(examples.get(game) ?? guardedDefinition(game), game.tagline);

/** A game for one that ends after five moves, with some of its fields replaced. */
export const solo = (fields = "", before = "") => `${before}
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

/** Draws, reads a key and moves, for each of the moves. */
export async function played(game, moves = [1, 1, 1, 1, 1], seed = 7) {
  const match = trialMatch(game, seed);
  for (const [index, move] of moves.entries()) {
    await pictureOf(match, 0);
    await match.instance.key("a", 0);
    await match.apply(137 * (index + 1), { seat: 0, move });
  }
  return match;
}
