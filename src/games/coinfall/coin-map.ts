import { Failure } from "../../base/failure.ts";
import { formatNumber } from "../../base/numbers.ts";
import { graphemes, graphemeWidth, isSimple, printable } from "../../base/text.ts";

export const MAP_LIMITS = { columns: 1000, lines: 100_000, coins: 1_000_000, bytes: 512 * 1024 * 1024 };
/** Trailing blanks do not count towards the limits, but an endless stream of them has to end somewhere. */
export const RAW_LIMITS = { columns: 16_000, lines: 1_000_000 };
const TAB = 8;
/** A control sequence, or the choice of ASCII that `tput sgr0` sends. Neither takes up a column. */
const ESCAPE = /\x1b\[[0-?]*[@-~]|\x1b\(B/g;
/** The control sequences that change where characters land. */
export const CURSOR_MOVE = /\x1b\[[\d;]*[A-HXbdfu]/;

/** A Coinfall map. Its lines are printable, with no tabs and no trailing blanks. */
export interface CoinMap {
  readonly lines: readonly string[];
  readonly width: number;
  readonly coins: number;
}

/** The columns of the coins on a clean line. */
export function coinColumns(line: string): number[] {
  const columns: number[] = [];
  if (!/o/i.test(line)) return columns;
  if (isSimple(line)) {
    for (const coin of ["o", "O"]) {
      for (let x = line.indexOf(coin); x >= 0; x = line.indexOf(coin, x + 1)) columns.push(x);
    }
    return columns.sort((one, other) => one - other);
  }
  let column = 0;
  for (const grapheme of graphemes(line)) {
    if (grapheme === "o" || grapheme === "O") columns.push(column);
    column += graphemeWidth(grapheme);
  }
  return columns;
}

/** A map has a column for each grapheme, as the rules were released, even where a terminal would use more. */
function lineWidth(line: string): number {
  return isSimple(line) ? line.length : graphemes(printable(line)).reduce((sum, one) => sum + graphemeWidth(one), 0);
}

function cleanLine(raw: string): string {
  if (isSimple(raw) && !raw.includes("\xa0")) return raw.trimEnd();
  const spaced = raw
    .replace(ESCAPE, "")
    .replace(/[\ufeff\u200b\u2060]|\x1a$/g, "")
    .replace(/\u3000/g, "  ")
    .replace(/[\p{Zs}\f]/gu, " ");
  let line = "";
  let width = 0;
  for (const [index, piece] of spaced.trimEnd().split("\t").entries()) {
    const gap = index === 0 ? 0 : TAB - (width % TAB);
    line += " ".repeat(gap) + printable(piece);
    width += gap + lineWidth(piece);
  }
  return line;
}

type Limit = "columns" | "lines" | "coins";

export function overLimit(name: string, limit: Limit, line: number): Failure {
  return new Failure(`${name} passes the limit of ${formatNumber(MAP_LIMITS[limit])} ${limit} on line ${line}.`);
}

/** Collects a map line by line, and refuses it at the first line that breaks a limit. */
export class MapBuilder {
  readonly #lines: string[] = [];
  #number = 0;
  #width = 0;
  #coins = 0;

  constructor(readonly name: string) {}

  add(raw: string): void {
    if (++this.#number > RAW_LIMITS.lines)
      throw new Failure(
        `${this.name} passes the limit of ${formatNumber(RAW_LIMITS.lines)} lines, blank ones included.`,
      );
    if (raw.includes("\0")) throw new Failure(`${this.name} is not a text file: line ${this.#number} has a NUL byte.`);
    if (CURSOR_MOVE.test(raw))
      throw new Failure(
        `${this.name} moves the cursor on line ${this.#number}; turn it into plain text with "arcade paint export FILE --format txt".`,
      );
    const line = cleanLine(raw.slice(0, RAW_LIMITS.columns));
    if (raw.length > RAW_LIMITS.columns && lineWidth(line) <= MAP_LIMITS.columns)
      throw new Failure(
        `${this.name} passes the limit of ${formatNumber(RAW_LIMITS.columns)} characters, blanks included, on line ${this.#number}.`,
      );
    if (line === "") return;
    if (this.#number > MAP_LIMITS.lines) this.#refuse("lines");
    this.#width = Math.max(this.#width, lineWidth(line));
    if (this.#width > MAP_LIMITS.columns) this.#refuse("columns");
    this.#coins += coinColumns(line).length;
    if (this.#coins > MAP_LIMITS.coins) this.#refuse("coins");
    while (this.#lines.length < this.#number - 1) this.#lines.push("");
    this.#lines.push(line);
  }

  finish(): CoinMap {
    if (this.#coins === 0) throw new Failure(`${this.name} has no coin; a map needs at least one "o".`);
    return { lines: this.#lines, width: this.#width, coins: this.#coins };
  }

  #refuse(limit: Limit): never {
    throw overLimit(this.name, limit, this.#number);
  }
}

export function parseCoinMap(lines: Iterable<string>, name: string): CoinMap {
  const builder = new MapBuilder(name);
  for (const line of lines) builder.add(line);
  return builder.finish();
}
