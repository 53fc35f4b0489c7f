// Finds a day's puzzle in a game of random quiet moves. Only exact scores decide, so every machine finds the same one.
import { nextRandom, seedRandom } from "../../../game/random.ts";
import { Board, formatMoves, STANDARD } from "../board.ts";
import { fullRange, movesToWin, outcomeOf } from "../solver/scores.ts";
import type { Solver } from "../solver/solver.ts";
import type { Puzzle } from "./rules.ts";

/** Earlier positions take the solver too long, and later ones leave too little choice. */
const FIRST_PLY = 16;
const LAST_PLY = 26;
const LEAST_CHOICES = 5;
/** By the day of the week, from Thursday, which day 0 was. They grow longer towards the weekend. */
const LENGTHS = [4, 4, 5, 5, 3, 3, 4];

function canWinAtOnce(board: Board): boolean {
  return board.openColumns.some((column) => board.after(column).won);
}

/** The columns after which nobody has won or can win at once. */
function quietColumns(board: Board): number[] {
  return board.openColumns.filter((column) => !board.after(column).won && !canWinAtOnce(board.after(column)));
}

/** In how many moves the mover wins, or Infinity if not within `most`. Ruling out only quick wins is a short search. */
function winIn(solver: Solver, board: Board, most: number): number {
  const [, quickest] = fullRange(board);
  const tooSlow = Math.max(0, quickest - most);
  const [score] = solver.narrow(board, [tooSlow, quickest]);
  return score > tooSlow ? movesToWin(board, score) : Infinity;
}

/** The defender's longest answer, and in how many more moves they then lose, if within `most`. */
function defend(solver: Solver, board: Board, most: number): { reply: number; rest: number } {
  const answers = board.openColumns.map((reply) => ({ reply, rest: winIn(solver, board.after(reply), most) }));
  return answers.reduce((best, next) => (next.rest > best.rest ? next : best), {
    reply: 0,
    rest: board.empties > 0 ? 0 : Infinity,
  });
}

function repliesFrom(solver: Solver, board: Board, left: number, line = ""): [string, number][] {
  return board.openColumns.flatMap((column) => {
    const next = board.after(column);
    if (left === 1 || next.won) return [];
    const { reply, rest } = defend(solver, next, left - 1);
    if (rest >= left) return [];
    const played = line + formatMoves([column]);
    return [[played, reply], ...repliesFrom(solver, next.after(reply), left - 1, played + formatMoves([reply]))];
  });
}

/** Whether there is a real choice, and only one column wins at all. */
function isFair(solver: Solver, board: Board): boolean {
  const choices = board.openColumns.filter((column) => !canWinAtOnce(board.after(column)));
  const winning = choices.filter((column) => outcomeOf(solver.outcome(board.after(column))) === -1);
  return choices.length >= LEAST_CHOICES && winning.length === 1;
}

export function composePuzzle(solver: Solver, day: number): Puzzle {
  const random = seedRandom(day);
  const length = LENGTHS[day % LENGTHS.length] ?? 4;
  for (;;) {
    const board = new Board(STANDARD);
    for (
      let quiet = quietColumns(board);
      quiet.length > 0 && board.played.length < LAST_PLY;
      quiet = quietColumns(board)
    ) {
      // The lesser of two picks leans to the middle, as people do.
      board.drop(quiet[Math.min(nextRandom(random) % quiet.length, nextRandom(random) % quiet.length)] ?? 0);
      if (board.played.length >= FIRST_PLY && winIn(solver, board, length) === length && isFair(solver, board))
        return {
          position: formatMoves(board.played),
          length,
          replies: Object.fromEntries(repliesFrom(solver, board, length)),
        };
    }
  }
}
