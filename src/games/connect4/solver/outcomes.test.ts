import fc from "fast-check";
import { expect, test } from "vitest";
import { readAsset } from "../../../base/assets.ts";
import { Analysis } from "../analysis.ts";
import { Board, DIRECTIONS, parseMoves, STANDARD } from "../board.ts";
import { judge, suggestMove } from "./connect4-worker.ts";
import { OutcomeBook } from "./outcomes.ts";
import { outcomeOf } from "./scores.ts";
import { Solver } from "./solver.ts";

const text = readAsset("outcomes.txt").toString();
const book = new OutcomeBook(text);
const opening = (length) =>
  fc.array(fc.nat(6), { minLength: length, maxLength: length }).filter((played) => {
    const board = new Board(STANDARD);
    return played.every((column) => board.hasRoom(column) && (board.drop(column) ?? !board.won));
  });

/** Whether either player has three in a line whose fourth cell can be played now. Columns are text, from the bottom. */
function isForced(columns) {
  const run = (x, y, right, up, seat) =>
    columns[x + right]?.[y + up] === seat ? 1 + run(x + right, y + up, right, up, seat) : 0;
  const completes = (x, y, seat) =>
    DIRECTIONS.some(([right, up]) => run(x, y, right, up, seat) + run(x, y, -right, -up, seat) >= 3);
  return columns.some(({ length }, x) => length < 6 && (completes(x, length, "0") || completes(x, length, "1")));
}

test("the book has John Tromp's totals for the unforced positions after eight moves, in under 200 KB", () => {
  const colourings = Array.from({ length: 256 }, (_, bits) =>
    [...bits.toString(2).padStart(8, "0")].reverse().join(""),
  ).filter((colours) => colours.replaceAll("0", "").length === 4);
  const totals = { "+": 0, "=": 0, "-": 0 };
  for (const [, shape, signs] of text.matchAll(/^(\d+) (\S{70})$/gm)) {
    const symmetric = shape === [...shape].reverse().join("");
    for (const [index, colours] of colourings.entries()) {
      let used = 0;
      const columns = Array.from(shape, (height) => {
        used += Number(height);
        return colours.slice(used - height, used);
      });
      const mirrorImage = symmetric && String(columns) > String(columns.toReversed());
      if (signs[index] !== "." && !mirrorImage && !isForced(columns)) totals[signs[index]]++;
    }
  }
  expect(totals).toEqual({ "+": 44_473, "=": 6449, "-": 16_635 });
  expect(text.length).toBeLessThan(200_000);
});

test("only the middle column wins, and its neighbours draw", () => {
  expect([..."1234567"].map((move) => book.get(parseMoves(STANDARD, move)))).toEqual([1, 1, 0, -1, 0, 1, 1]);
});

test("a review with the book says what the solver alone says", () => {
  const solver = new Solver(STANDARD);
  const check = (played) => {
    const outcomes = judge({ ...STANDARD, played, known: [], budget: Infinity }).reverse();
    for (const ply of [10, 9, 8])
      expect(outcomes[ply]).toBe(outcomeOf(solver.outcome(new Board(STANDARD, played.slice(0, ply)))) + 0);
  };
  fc.assert(fc.property(opening(11), check), { numRuns: 3 });
});

test("an eight-move game has its verdict without any search", async () => {
  const game = parseMoves(STANDARD, "14261573");
  expect(judge({ ...STANDARD, played: game.played, known: [], budget: 0 })).toHaveLength(9);
  const analysis = new Analysis(game);
  analysis.focus = 8;
  await analysis.run(new AbortController().signal, () => {});
  expect(analysis.mistakeAt(0)).toEqual({ ply: 0, before: 1, after: -1 });
  expect(analysis.progress).toBe(1);
});

test("a hint in the opening keeps the outcome", () => {
  const check = (played) => {
    const board = new Board(STANDARD, played);
    const next = board.after(suggestMove({ ...STANDARD, played }));
    expect(next.won ? 1 : 0 - book.get(next)).toBe(book.get(board));
  };
  fc.assert(fc.property(fc.nat(7).chain(opening), check), { numRuns: 6 });
});
