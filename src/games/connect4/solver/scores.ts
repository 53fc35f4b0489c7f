import type { Board, BoardSize } from "../board.ts";

/** The least and the most that a score can be. A score is positive for a win, and the higher the sooner it comes. */
export type Range = readonly [low: number, high: number];

/** Whether the solver's bitboard, which has a spare row, has room for it. */
export function isSolvable({ rows, columns }: BoardSize): boolean {
  return (rows + 1) * columns <= 64;
}

/** What is known of the mover's score without any search. */
export function fullRange({ empties, won }: Board): Range {
  const lost = -1 - (empties >> 1);
  return won ? [lost, lost] : [0 - (empties >> 1), (empties + 1) >> 1];
}

/** The same range as the opponent sees it. */
export function opposite([low, high]: Range): Range {
  return [0 - high, 0 - low];
}

/** 1 for a win, 0 for a draw and -1 for a loss, if the range settles that. */
export function outcomeOf([low, high]: Range): number | undefined {
  return Math.sign(low) === Math.sign(high) ? Math.sign(low) : undefined;
}

/** How many more moves the winner makes, when the mover has this score. */
export function movesToWin({ empties }: Board, score: number): number {
  return ((score > 0 ? empties + 1 : empties) >> 1) + 1 - Math.abs(score);
}
