import { expect, test } from "vitest";
import { Match } from "../../runtime/match.ts";
import { describeOutcome } from "../../runtime/outcome.ts";
import { Board, DIRECTIONS, parseMoves, STANDARD } from "./board.ts";
import { connect4Game } from "./definition.ts";

const names = ["ada", "bob"];

function played(moves, size = STANDARD) {
  const match = new Match(connect4Game, { setup: size, seed: 0, seats: names.map((name) => ({ name })) });
  for (const key of moves) expect(match.apply(0, { seat: match.turn[0], move: Number(key) - 1 })).toBeUndefined();
  return match;
}

test("a win on the move that fills the board is a win", () => {
  const { state, outcome } = played("211131416572345677654327654322345677654321");
  expect([state.empties, describeOutcome(outcome, names)]).toEqual([0, "bob wins: four in a row."]);
});

test("a full board without four is a draw", () => {
  const { outcome } = played("1212343421214343", { rows: 4, columns: 4 });
  expect(describeOutcome(outcome, names, 0)).toBe("Draw: the board is full.");
});

test.each([
  [6, 7, 69],
  [9, 4, 45],
  [4, 20, 122],
])("each line of %i rows and %i columns wins, whichever piece is its last", (rows, columns, count) => {
  let lines = 0;
  for (let cell = 0; cell < rows * columns; cell++) {
    for (const [right, up] of DIRECTIONS) {
      const line = [0, 1, 2, 3].map((step) => [
        (cell % columns) + step * right,
        Math.floor(cell / columns) + step * up,
      ]);
      if (!line.every(([x, y]) => x < columns && y >= 0 && y < rows)) continue;
      lines++;
      for (let last = 0; last < 4; last++) {
        const board = new Board({ rows, columns });
        for (const [x, y] of [...line.slice(last + 1), ...line.slice(0, last + 1)]) {
          expect(board.won).toBe(false);
          board.heights[x] = y;
          board.played.length = 0;
          board.drop(x);
        }
        expect(board.winning.toSorted()).toEqual(line.map(([x, y]) => y * columns + x).sort());
      }
    }
  }
  expect(lines).toBe(count);
});

test("a line does not run round the edge", () => {
  expect(parseMoves(STANDARD, "5162771").won).toBe(false);
});

test("a move into a full or missing column is refused", () => {
  const match = played("111111");
  expect([0, 7].map((column) => match.apply(0, { seat: 0, move: column }))).toEqual(["", ""]);
});
