import { Failure } from "../../../base/failure.ts";
import type { Rules } from "../../../runtime/definition.ts";
import { type Board, formatMoves, parseMoves, STANDARD } from "../board.ts";

/** How long the defender seems to think, and how long a wrong move stays on the board, in milliseconds. */
const REPLY_TIME = 500;
const MISS_TIME = 1400;
export const FULL_SCORE = 100;
export const MISS_COST = 25;
const LEAST_SCORE = 10;

/** It carries its own solution, so a replay needs no solver. */
export interface Puzzle {
  /** The moves that lead to the position, as for `solve`. */
  readonly position: string;
  /** The player wins with this many moves, and cannot with fewer. */
  readonly length: number;
  /** For each line from the position whose last move still wins in time, the defender's answer. */
  readonly replies: Readonly<Record<string, number>>;
  /** Wrong moves that the player made in it earlier. */
  readonly misses?: number;
}

/** A column, or what the arrows and Enter do. */
export type Move = number | "left" | "right" | "drop";

export interface State {
  readonly puzzle: Puzzle;
  board: Board;
  aim: number;
  misses: number;
  /** What happens next by itself: the defender's answer or, without one, the start again. */
  pending?: { readonly reply: number | undefined };
}

function startOf({ position }: Puzzle): Board {
  const board = parseMoves(STANDARD, position);
  if (board.won) throw new Failure("the game is already over");
  return board;
}

export function movesLeft({ puzzle, board }: State): number {
  return puzzle.length - Math.ceil((board.played.length - puzzle.position.length) / 2);
}

export function scoreOf({ board, misses }: State): number {
  return board.won ? Math.max(LEAST_SCORE, FULL_SCORE - MISS_COST * misses) : 0;
}

export const puzzleRules = {
  id: "connect4-puzzle",
  version: 1,
  seats: 1,

  start(_random, { options: puzzle }) {
    const board = startOf(puzzle);
    return { puzzle, board, aim: board.openColumns[0] ?? 0, misses: puzzle.misses ?? 0 };
  },

  move(state, move) {
    const { board, puzzle } = state;
    if (move === "left" || move === "right") {
      state.aim = (state.aim + (move === "left" ? board.columns - 1 : 1)) % board.columns;
      return true;
    }
    const column = move === "drop" ? state.aim : move;
    if (state.pending || !board.hasRoom(column)) return false;
    state.aim = column;
    board.drop(column);
    if (board.won) return true;
    const reply = puzzle.replies[formatMoves(board.played.slice(puzzle.position.length))];
    if (reply === undefined) state.misses++;
    state.pending = { reply };
    return true;
  },

  interval: ({ pending }) => (!pending ? Infinity : pending.reply === undefined ? MISS_TIME : REPLY_TIME),

  tick(state) {
    const reply = state.pending?.reply;
    if (reply !== undefined && state.board.hasRoom(reply)) state.board.drop(reply);
    else state.board = startOf(state.puzzle);
    state.pending = undefined;
  },

  result: ({ board }) => (board.won ? {} : undefined),
  score: scoreOf,
} satisfies Rules<State, Move, Puzzle>;
