import { Failure } from "../../../base/failure.ts";
import { countOf, formatNumber } from "../../../base/numbers.ts";
import { quote } from "../../../base/text.ts";
import { BoardFailure, LEVEL_LETTERS, listLetters, MAX_BOARD_SIDE, parseBoard, type TileMap } from "./board.ts";

export const MAX_LEVEL_BYTES = 8 * 1024 * 1024;

export function rowsOfBoard({ width, height, tiles }: TileMap): string[] {
  return Array.from({ length: height }, (_, y) => tiles.slice(y * width, (y + 1) * width));
}

/** A level drawn with a letter for each cell. Its faults are found in the same order as a board string's. */
export function parseLevelRows(rows: readonly string[]): TileMap {
  const width = rows[0]?.length ?? 0;
  const height = rows.length;
  const stranger = new RegExp(`[^${LEVEL_LETTERS}${LEVEL_LETTERS.toLowerCase()}]`, "u");
  for (const [y, row] of rows.entries()) {
    const found = stranger.exec(row);
    if (!found) continue;
    const cause = `row ${y}, column ${found.index} has ${quote(found[0])} where ${listLetters(LEVEL_LETTERS)} should be`;
    throw new BoardFailure("BAD_CHAR", cause, found.index, y);
  }
  if (width > MAX_BOARD_SIDE || height > MAX_BOARD_SIDE) {
    throw new BoardFailure(
      "TOO_LARGE",
      `the level has more than ${formatNumber(MAX_BOARD_SIDE)} ${width > height ? "columns" : "rows"}`,
    );
  }
  const odd = rows.findIndex((row) => row.length !== width);
  if (odd >= 0) {
    const length = rows[odd]?.length ?? 0;
    const x = Math.min(width, rows[odd]?.length ?? 0);
    throw new BoardFailure(
      "INCORRECT_DIMENSIONS",
      `row ${odd}, column ${x}: the row has ${countOf(length, "cell")}, but the first has ${width}`,
      x,
      odd,
    );
  }
  const tiles = rows.join("").toUpperCase();
  if (!tiles.includes("S"))
    throw new BoardFailure("WRONG_SNAKE_NUM", "no row has a snake, and there must be exactly one S");
  const second = tiles.indexOf("S", tiles.indexOf("S") + 1);
  const x = second % width;
  const y = Math.floor(second / width);
  if (second >= 0)
    throw new BoardFailure(
      "WRONG_SNAKE_NUM",
      `row ${y}, column ${x} has a second snake, and there must be exactly one S`,
      x,
      y,
    );
  return { width, height, tiles };
}

/** A board string, or a level drawn as text. Blank lines around it and spaces around its rows do not count. */
export function parseLevel(text: string, name: string): TileMap {
  const clean = text.replace(/[\u200b\ufeff\x1a]/g, "").trim();
  if (clean === "") throw new Failure(`${name} is empty.`);
  try {
    return /^B\d|^[^\r\n]*\|/i.test(clean)
      ? parseBoard(clean, LEVEL_LETTERS)
      : parseLevelRows(clean.split(/\r\n?|\n/).map((row) => row.trim()));
  } catch (error) {
    throw error instanceof BoardFailure ? new Failure(`${name}: ${error.message}`) : error;
  }
}
