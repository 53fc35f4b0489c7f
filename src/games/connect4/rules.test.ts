import { expect, test } from "vitest";
import { Board, DIRECTIONS, parseMoves, STANDARD } from "./board.ts";
import { Referee } from "./referee.ts";
import { describeResult } from "./rules.ts";

const names = ["ada", "bob"];

async function refereed(moves, size = STANDARD) {
  const referee = new Referee({ ...size, clock: 0, names });
  for (const key of moves) expect(await referee.drop(undefined, Number(key) - 1)).toBe(true);
  return referee;
}

test("a win on the move that fills the board is a win", async () => {
  const { state } = await refereed("211131416572345677654327654322345677654321");
  expect([state.board.empties, describeResult(state)]).toEqual([0, "bob wins: four in a row."]);
});

test("a full board without four is a draw", async () => {
  const { state } = await refereed("1212343421214343", { rows: 4, columns: 4 });
  expect(describeResult(state, 0)).toBe("Draw: the board is full.");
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

test("the referee refuses a move out of turn or into a full column, and shows none that was not kept", async () => {
  const referee = await refereed("111111");
  expect([await referee.drop(1, 3), await referee.drop(0, 0), await referee.drop(0, 7)]).toEqual([false, false, false]);
  const failing = new Referee(referee.setup, undefined, () => Promise.reject(new Error("the disk is full")));
  await expect(failing.drop(0, 3)).rejects.toThrow("the disk is full");
  expect(failing.state.board.played).toEqual([]);
});
