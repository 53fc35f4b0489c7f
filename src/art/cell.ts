import { type Color, DEFAULT_COLOR } from "../terminal/color.ts";
import { ATTRIBUTES, CLUSTER, CONTINUATION, Grid, type Size, SPACE } from "../terminal/grid.ts";

/** Attributes that a drawing keeps and no screen shows. */
export const BLINK = 1 << 30;
export const ITALIC = 1 << 31;
export const ART_ATTRIBUTES = ATTRIBUTES | BLINK | ITALIC;

/** The palette entries that stand for a picture's default foreground and background, in every theme and export. */
export const SHEET = { ink: 254, paper: 233 };

export const COLOR_NAMES = [
  "black",
  "red",
  "green",
  "brown",
  "blue",
  "purple",
  "teal",
  "silver",
  "grey",
  "coral",
  "lime",
  "yellow",
  "sky",
  "pink",
  "cyan",
  "white",
];

export interface Rectangle extends Size {
  readonly x: number;
  readonly y: number;
}

/** Puts one character, of that many columns, if there is room for it. */
export function putText(
  grid: Grid,
  x: number,
  y: number,
  text: string,
  width: number,
  ink: number,
  paper: Color,
): void {
  if (x < 0 || y < 0 || x + width > grid.width || y >= grid.height) return;
  const index = y * grid.width + x;
  const code = text.codePointAt(0) ?? SPACE;
  const single = text.length === (code > 0xffff ? 2 : 1);
  if (width === 2) grid.set(index + 1, SPACE, ink, paper);
  grid.set(index, single ? code : CLUSTER, ink, paper);
  if (!single) grid.clusters.set(index, text);
  if (width === 2) grid.glyphs[index + 1] = CONTINUATION;
}

export function widthAt(grid: Grid, index: number): number {
  return grid.glyphs[index + 1] === CONTINUATION ? 2 : 1;
}

export function isBlank(grid: Grid, index: number): boolean {
  return grid.glyphs[index] === SPACE && grid.inks[index] === DEFAULT_COLOR && grid.papers[index] === DEFAULT_COLOR;
}

/** Copies `source` onto `target` at that position. A wide character that an edge would cut is left out. */
export function overlay(target: Grid, source: Grid, left: number, top: number): void {
  for (let y = Math.max(0, -top); y < Math.min(source.height, target.height - top); y++) {
    for (let x = Math.max(0, -left); x < Math.min(source.width, target.width - left); x++) {
      const index = y * source.width + x;
      if (source.glyphs[index] === CONTINUATION) continue;
      const ink = source.inks[index] ?? DEFAULT_COLOR;
      const paper = source.papers[index] ?? DEFAULT_COLOR;
      putText(target, left + x, top + y, source.textAt(index), widthAt(source, index), ink, paper);
    }
  }
}

/** Copies a rectangle into a new grid. Cells outside the source are blank. */
export function crop(grid: Grid, { x, y, width, height }: Rectangle): Grid {
  const part = new Grid(width, height);
  overlay(part, grid, -x, -y);
  return part;
}

/** The characters of each row, with their trailing spaces. */
export function rowsOf(grid: Grid): string[] {
  return Array.from({ length: grid.height }, (_, y) => {
    let row = "";
    for (let x = 0; x < grid.width; x++) row += grid.textAt(y * grid.width + x);
    return row;
  });
}

export function hasColor({ inks, papers }: Grid): boolean {
  return inks.some((ink) => ink !== 0) || papers.some((paper) => paper !== 0);
}
