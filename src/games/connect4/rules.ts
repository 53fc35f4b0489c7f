import type { Rules } from "../../runtime/definition.ts";
import { Board, type BoardSize, other } from "./board.ts";

/** The state is the board, and a move is a column from 0. */
export const connect4Rules = {
  id: "connect4",
  version: 1,
  seats: 2,
  start: (_random, { options }) => new Board(options),
  turn: (board) => board.turn,
  legal: (board) => board.openColumns,

  move(board, column) {
    if (!board.hasRoom(column)) return false;
    board.drop(column);
    return true;
  },

  result(board) {
    if (board.won) return { ending: "four", winner: other(board.turn), reason: "four in a row" };
    return board.empties === 0 ? { ending: "full", reason: "the board is full" } : undefined;
  },
} satisfies Rules<Board, number, BoardSize>;
