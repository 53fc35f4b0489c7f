import { type BoardSize, STANDARD } from "../board.ts";
import { isSolvable } from "./scores.ts";

export const LEVELS = ["easy", "medium", "hard", "perfect"] as const;
export type Level = (typeof LEVELS)[number];

/** The solver gets through any position of a board this small in well under a second. */
const QUICK_CELLS = 30;

export function isStandard({ rows, columns }: BoardSize): boolean {
  return rows === STANDARD.rows && columns === STANDARD.columns;
}

/** The level that the computer can really play on this board, and is called by. */
export function levelOn(size: BoardSize, wanted: Level): Level {
  const perfect = isStandard(size) || (isSolvable(size) && size.rows * size.columns <= QUICK_CELLS);
  return wanted === "perfect" && !perfect ? "hard" : wanted;
}
