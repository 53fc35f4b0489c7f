import fc from "fast-check";
import { expect, test } from "vitest";
import { readAsset } from "../../../base/assets.ts";
import { Analysis } from "../analysis.ts";
import { Board, parseMoves, STANDARD } from "../board.ts";
import { canonical, parseBook, positionKey } from "./book.ts";
import { assess, chooseMove, perfectMove } from "./connect4-worker.ts";
import { levelOn } from "./levels.ts";
import { Solver } from "./solver.ts";

/** Every move is tried, and no bound is used. */
function minimax(board, known = new Map()) {
  if (board.won) return -1 - (board.empties >> 1);
  if (board.empties === 0) return 0;
  const key = positionKey(board);
  if (!known.has(key))
    known.set(key, Math.max(...board.openColumns.map((column) => 0 - minimax(board.after(column), known))));
  return known.get(key);
}

/** Plays the picks, avoiding wins, until so few cells are empty or every move would win. */
function positionFrom(size, picks, empties) {
  const board = new Board(size);
  while (board.empties > empties) {
    const calm = board.openColumns.filter((column) => !board.after(column).won);
    const quiet = calm.filter((column) =>
      board.after(column).openColumns.every((reply) => !board.after(column).after(reply).won),
    );
    const columns = quiet.length > 0 ? quiet : calm;
    if (columns.length === 0) break;
    board.drop(columns[picks[board.played.length] % columns.length]);
  }
  return board;
}

const picks = fc.array(fc.nat(1000), { minLength: 64, maxLength: 64 });

test.each([
  [4, 4],
  [5, 4],
  [4, 5],
  [5, 5],
  [6, 7],
  [7, 8],
  [6, 9],
  [15, 4],
  [4, 12],
])("agrees with a plain minimax on %i rows and %i columns", (rows, columns) => {
  const solver = new Solver({ rows, columns });
  const check = (moves, empties) => {
    const board = positionFrom(solver.size, moves, empties);
    fc.pre(board.empties <= 11);
    const score = minimax(board);
    expect(solver.narrow(board).map((bound) => bound + 0)).toEqual([score, score]);
    expect(0 - minimax(board.after(solver.best(board).column))).toBe(score);
  };
  fc.assert(fc.property(picks, fc.integer({ min: 1, max: 10 }), check), { numRuns: 15 });
});

test.each([
  [4, 4, 0],
  [4, 5, 0],
  [4, 6, -1],
  [5, 4, 0],
  [5, 5, 0],
  [5, 6, 0],
  [6, 4, 0],
  [6, 5, 0],
  [6, 6, -1],
  [4, 7, 0],
])("the empty board of %i rows and %i columns has the published score %i", (rows, columns, score) => {
  expect(new Solver({ rows, columns }).narrow(new Board({ rows, columns }))).toEqual([score, score]);
});

test("a search that runs out of budget leaves a range that holds the score, and can go on", () => {
  const [solver, board] = [new Solver(STANDARD), parseMoves(STANDARD, "44444326")];
  const [score] = new Solver(STANDARD).narrow(board);
  solver.budget = 2000;
  const [low, high] = solver.narrow(board);
  expect([low <= score, score <= high, low < high]).toEqual([true, true, true]);
  solver.budget = Infinity;
  expect(solver.narrow(board, [low, high])).toEqual([score, score]);
});

test("moving first, the perfect level wins, and what is not in its book is within a second's nodes", () => {
  const [book, solver] = [parseBook(readAsset("book.txt").toString()), new Solver(STANDARD)];
  const game = (moves, seat) => {
    const board = new Board(STANDARD);
    while (!board.won && board.empties > 0) {
      if (board.turn !== seat) {
        const safe = board.openColumns.filter(
          (column) => !board.after(column).openColumns.some((reply) => board.after(column).after(reply).won),
        );
        board.drop(safe[moves[board.played.length] % safe.length] ?? board.openColumns[0]);
        continue;
      }
      solver.forget();
      solver.budget = 6_000_000;
      expect(book.get(positionKey(canonical(board))) ?? solver.best(canonical(board))).toBeDefined();
      board.drop(perfectMove({ ...STANDARD, played: board.played, budget: Infinity }));
    }
    if (seat === 0) expect([board.won, board.turn]).toEqual([true, 1]);
  };
  fc.assert(fc.property(picks, fc.constantFrom(0, 1), game), { numRuns: 8 });
});

test("the computer is only called perfect where it is", () => {
  const sizes = [STANDARD, { rows: 5, columns: 6 }, { rows: 7, columns: 8 }, { rows: 20, columns: 20 }];
  expect(sizes.map((size) => levelOn(size, "perfect"))).toEqual(["perfect", "perfect", "hard", "hard"]);
});

test.each(["medium", "hard"])(
  "on the largest board, %s takes a win, blocks one and sees an open three coming",
  (level) => {
    const move = (...played) => chooseMove({ rows: 20, columns: 20, played, level });
    expect([move(19, 0, 19, 0, 19, 0), move(19, 0, 19, 0, 19)]).toEqual([19, 19]);
    expect([8, 11]).toContain(move(9, 9, 10));
  },
);

test("a review finds the move that threw the game away, with the solver and without", async () => {
  for (const size of [
    { rows: 5, columns: 6 },
    { rows: 12, columns: 12 },
  ]) {
    const analysis = new Analysis(parseMoves(size, "4433215"));
    await analysis.run(new AbortController().signal, () => {});
    expect(analysis.turningPoint).toMatchObject({ ply: 3, after: -1 });
  }
  const values = assess({ rows: 4, columns: 4, played: [0, 0, 0, 0, 1, 1, 2, 2], known: undefined, budget: 1e6 });
  expect([values[0], values[3]]).toEqual([undefined, [4, 4]]);
});
