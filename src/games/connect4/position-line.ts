import { type BoardSize, COLUMN_KEYS } from "./board.ts";

export interface PositionLine {
  readonly moves: string;
  /** A number after the moves that could be their score or more moves. It is their score only if it is the right one. */
  readonly doubtful?: string;
}

/**
 * The moves in a line as people paste it: bare, in quotes, spaced out, in a link's `pos`, or with a score after them,
 * so that the solver's output can be fed back in.
 */
export function parsePositionLine({ rows, columns }: BoardSize, line: string): PositionLine {
  const link = /^\s*https?:\S*[?&]pos=(\w*)\S*\s*$/i.exec(line);
  if (link) return { moves: link[1] ?? "" };
  const words = line.split(/[\s,;"'\u200b\x1a]+/).filter((word) => word !== "");
  const last = words.at(-1) ?? "";
  const moves = words.slice(0, -1).join("");
  if (/^[-+\u2212]\d{1,2}$/.test(last) && words.length > 1) return { moves };
  if (words.length < 2 || !/^\d{1,2}$/.test(last)) return { moves: moves + last };
  // Moves that are spaced out are so to the end, and a wrong one among them is an error.
  if (words.length > 2) return { moves: moves + last };
  if (Number(last) > (rows * columns + 1) / 2) return { moves: moves + last };
  const playable = [...last].every((key) => COLUMN_KEYS.slice(0, columns).includes(key));
  return { moves, doubtful: playable ? last : undefined };
}
