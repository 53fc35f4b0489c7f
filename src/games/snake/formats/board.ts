import { PlacedFailure } from "../../../base/failure.ts";
import { countOf, formatNumber } from "../../../base/numbers.ts";
import { quote } from "../../../base/text.ts";

export const MAX_BOARD_SIDE = 1000;
export const CLASSIC_LETTERS = "WEGS";
export const LEVEL_LETTERS = "WEGSFMINHPLRT";

/** A Snake board: one letter a cell, row by row. docs/formats.md has the letters. */
export interface TileMap {
  readonly width: number;
  readonly height: number;
  readonly tiles: string;
}

type BoardErrorCode = "BAD_CHAR" | "TOO_LARGE" | "INCORRECT_DIMENSIONS" | "WRONG_SNAKE_NUM";

export class BoardFailure extends PlacedFailure {
  constructor(
    readonly code: BoardErrorCode,
    cause: string,
    x = -1,
    y = -1,
  ) {
    super(`${code}: ${cause}.`, x, y);
  }
}

const HEADER = /^\s*B(\d+)x(\d+)\s*$/i;
const RUN = /\s*([A-Z])(\d+)/iy;

/** `W, E, G or S`. */
export function listLetters(letters: string): string {
  return `${[...letters.slice(0, -1)].join(", ")} or ${letters.slice(-1)}`;
}

/** Calls `visit` for each run of a row, or throws at the first thing that is not one. */
function scanRow(row: string, y: number, letters: string, visit: (letter: string, count: number) => void): void {
  let index = 0;
  let x = 0;
  for (;;) {
    RUN.lastIndex = index;
    const run = RUN.exec(row);
    const letter = run?.[1]?.toUpperCase();
    if (!letter || !letters.includes(letter)) break;
    index = RUN.lastIndex;
    x += Number(run?.[2]);
    visit(letter, Number(run?.[2]));
  }
  const [stray] = row.slice(index).trimStart();
  if (stray === undefined) return;
  const cause = letters.includes(stray.toUpperCase())
    ? "without a count after it"
    : `where ${listLetters(letters)} should be`;
  throw new BoardFailure("BAD_CHAR", `row ${y} of the board has ${quote(stray)} at column ${x}, ${cause}`);
}

/** Reads `B<rows>x<columns>|<runs>|…`. Nothing is allocated for the cells until the whole string is known to be right. */
export function parseBoard(text: string, letters = CLASSIC_LETTERS): TileMap {
  const [header = "", ...rows] = text.split("|");
  const size = HEADER.exec(header);
  if (!size) throw new BoardFailure("BAD_CHAR", `the board's header is ${quote(header)}, not B<rows>x<columns>`);
  const height = Number(size[1]);
  const width = Number(size[2]);

  let wrongRow: string | undefined;
  let snakes = 0;
  let secondSnakeRow: number | undefined;
  for (const [y, row] of rows.entries()) {
    let cells = 0;
    scanRow(row, y, letters, (letter, count) => {
      cells += count;
      if (letter === "S") snakes += count;
      if (snakes > 1) secondSnakeRow ??= y;
    });
    if (cells !== width) wrongRow ??= `row ${y} of the board has ${countOf(cells, "cell")}`;
  }

  if (width > MAX_BOARD_SIDE || height > MAX_BOARD_SIDE) {
    const limit = formatNumber(MAX_BOARD_SIDE);
    throw new BoardFailure(
      "TOO_LARGE",
      `the header ${quote(header.trim())} asks for more than ${limit} rows or columns`,
    );
  }
  if (rows.length !== height) {
    const fault = rows.length > height ? `row ${height} is one too many` : `row ${rows.length} is missing`;
    const counts = `the header says ${countOf(height, "row")} and the board has ${rows.length}`;
    throw new BoardFailure("INCORRECT_DIMENSIONS", `${fault}, as ${counts}`);
  }
  if (wrongRow) throw new BoardFailure("INCORRECT_DIMENSIONS", `${wrongRow}, but the header says ${width}`);
  if (snakes !== 1) {
    const fault = snakes === 0 ? "no row of the board has a snake" : `row ${secondSnakeRow} has a second snake cell`;
    throw new BoardFailure("WRONG_SNAKE_NUM", `${fault}, and there must be exactly one S1`);
  }

  const runs: string[] = [];
  for (const [y, row] of rows.entries()) scanRow(row, y, letters, (letter, count) => runs.push(letter.repeat(count)));
  return { width, height, tiles: runs.join("") };
}

export function formatBoard({ width, height, tiles }: TileMap): string {
  const rows = Array.from({ length: height }, (_, y) =>
    tiles.slice(y * width, (y + 1) * width).replace(/(.)\1*/g, (run) => `${run[0]}${run.length}`),
  );
  return [`B${height}x${width}`, ...rows].join("|");
}
