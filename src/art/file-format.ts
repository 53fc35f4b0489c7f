import type { Grid } from "../terminal/grid.ts";

/** How a file was written, so that it can be saved the same way. It is stored as JSON. */
export interface FileFormat {
  /** As `parseEncoding` spells it. */
  readonly encoding: string;
  /** Whether the file begins with a byte-order mark. */
  readonly marked: boolean;
  readonly newline: string;
  /** Whether the last line has no line break. */
  readonly unterminated: boolean;
  /** The column at which each line ended, which preserves trailing spaces. */
  readonly ends: readonly number[];
  /** The SAUCE record, in base 64. */
  readonly sauce?: string;
  /** Whether true colours are in PabloDraw's notation. */
  readonly pablo?: boolean;
  /** What the file had that a drawing cannot hold, in words. */
  readonly dropped?: readonly string[];
}

/** Whether the encoding is an IBM code page, which marks DOS art. Amiga art counts too: Latin-1 is code page 819. */
export function isDos(encoding: string): boolean {
  return /^(cp[478]\d\d|mik)$/.test(encoding);
}

export const UTF8: FileFormat = { encoding: "utf8", marked: false, newline: "\n", unterminated: false, ends: [] };

export interface Art {
  readonly grid: Grid;
  readonly fileFormat: FileFormat;
}

/** A sentence that names what was dropped when the file was read, if anything was. */
export function readingLosses({ fileFormat: { dropped = [] } }: Art): string[] {
  return dropped.length > 0
    ? [`A drawing cannot keep the file's ${new Intl.ListFormat("en-GB").format(dropped)}.`]
    : [];
}
