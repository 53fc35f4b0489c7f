import type { Grid } from "../terminal/grid.ts";

/** How a file was written, so that it can be saved the same way. It is stored as JSON. */
export interface Flavour {
  readonly encoding: "utf8" | "cp437" | "utf-16le" | "utf-16be";
  /** Whether it begins with a byte-order mark. */
  readonly marked: boolean;
  readonly newline: string;
  /** Whether its last line has no line break. */
  readonly unterminated: boolean;
  /** How far each line went, which keeps trailing spaces. */
  readonly ends: readonly number[];
  /** Its SAUCE record, in base 64. */
  readonly sauce?: string;
}

export const UTF8: Flavour = { encoding: "utf8", marked: false, newline: "\n", unterminated: false, ends: [] };

export interface Art {
  readonly grid: Grid;
  readonly flavour: Flavour;
}
