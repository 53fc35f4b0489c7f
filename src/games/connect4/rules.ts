import type { Rules } from "../../game/rules.ts";
import { Board, type BoardSize, other, type Seat } from "./board.ts";

export interface Setup extends BoardSize {
  /** Seconds for each move, or 0 for no limit. */
  readonly clock: number;
  readonly names: readonly [string, string];
}

/** A column, or the end of the match for a seat. One that is abandoned is nobody's fault, and has no winner. */
export type Move = number | { readonly ending: "resigned" | "left" | "abandoned"; readonly seat: Seat };

export type Ending = "four" | "full" | "time" | "resigned" | "left" | "abandoned";

export interface State {
  readonly setup: Setup;
  readonly board: Board;
  turnStart: number;
  result?: { readonly ending: Ending; readonly winner?: Seat };
}

export const connect4Rules: Rules<Setup, State, Move> = {
  id: "connect4",
  version: 1,

  start: (setup) => ({ setup, board: new Board(setup), turnStart: 0 }),

  move(state, move, time) {
    const { board } = state;
    if (state.result) return false;
    if (typeof move !== "number") {
      state.result = { ending: move.ending, winner: move.ending === "abandoned" ? undefined : other(move.seat) };
      return true;
    }
    if (!board.hasRoom(move)) return false;
    board.drop(move);
    state.turnStart = time;
    if (board.won) state.result = { ending: "four", winner: other(board.turn) };
    else if (board.empties === 0) state.result = { ending: "full" };
    return true;
  },

  nextTick: ({ setup, turnStart }) => (setup.clock > 0 ? turnStart + 1000 * setup.clock : Infinity),

  tick(state) {
    state.result = { ending: "time", winner: other(state.board.turn) };
  },

  isOver: (state) => state.result !== undefined,
};

export function outcomeOf({ result }: State): (State["result"] & { readonly reason?: string }) | undefined {
  return (
    result && {
      ...result,
      reason: result.ending === "four" ? "four in a row" : result.ending === "full" ? "the board is full" : undefined,
    }
  );
}
