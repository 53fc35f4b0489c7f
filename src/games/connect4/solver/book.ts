import { type Board, COLUMN_KEYS, formatMoves, parseMoves, STANDARD } from "../board.ts";

export interface Choice {
  readonly column: number;
  readonly score: number;
}

/** The same text for all the orders of moves that give this position. */
export function positionKey(board: Board): string {
  const column = (height: number, x: number): string =>
    Array.from({ length: height }, (_, y) => board.owner(x, y)).join("");
  return board.heights.map(column).join("|");
}

/** Of a position and its mirror image, the one that stands for both. */
export function canonical(board: Board): Board {
  const mirrored = board.mirrored();
  return positionKey(mirrored) < positionKey(board) ? mirrored : board;
}

/** A book has a line for each canonical position: the moves (`-` for none), the column to play, and the score. */
export function formatEntry(board: Board, { column, score }: Choice): string {
  return `${formatMoves(board.played) || "-"} ${formatMoves([column])} ${score}`;
}

export function parseBook(text: string): Map<string, Choice> {
  const entries = [...text.matchAll(/^-?(\d*) (\d) (-?\d+)/gm)].map(([, moves = "", column = "", score]) => {
    const choice = { column: COLUMN_KEYS.indexOf(column), score: Number(score) };
    return [positionKey(parseMoves(STANDARD, moves)), choice] as const;
  });
  return new Map(entries);
}
