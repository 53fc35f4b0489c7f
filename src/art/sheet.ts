import { type Color, DEFAULT_COLOR, indexed, rgbOf } from "../terminal/color.ts";
import { ATTRIBUTES, CLUSTER, CONTINUATION, DIM, type Grid, INVERSE, SPACE } from "../terminal/grid.ts";
import type { Pane } from "../terminal/pane.ts";
import type { Look } from "../ui/look.ts";
import { ART_ATTRIBUTES, SHEET } from "./cell.ts";

/** Art looks the same in every theme, as far as the terminal has the colours. */
export function sheetColors(look: Look): { readonly fg: Color; readonly bg: Color } {
  return look.depth < 8
    ? { fg: DEFAULT_COLOR, bg: DEFAULT_COLOR }
    : { fg: indexed(SHEET.ink), bg: indexed(SHEET.paper) };
}

/** Fills a pane with the part of a picture that begins at that cell. */
export function drawPicture(pane: Pane, look: Look, picture: Grid, left: number, top: number): void {
  const { fg, bg } = sheetColors(look);
  const { glyphs, inks, papers, clusters } = pane.grid;
  const width = Math.min(pane.width, picture.width - left);
  for (let y = 0; y < Math.min(pane.height, picture.height - top); y++) {
    const from = (top + y) * picture.width + left;
    const to = (pane.top + y) * pane.grid.width + pane.left;
    for (let x = 0; x < width; x++) {
      const glyph = picture.glyphs[from + x] ?? SPACE;
      const ink = picture.inks[from + x] ?? 0;
      glyphs[to + x] = glyph;
      inks[to + x] = (ink & ATTRIBUTES) | (ink & ~ART_ATTRIBUTES || fg);
      papers[to + x] = picture.papers[from + x] || bg;
      if (glyph === CLUSTER) clusters.set(to + x, picture.textAt(from + x));
    }
    if (glyphs[to] === CONTINUATION) glyphs[to] = SPACE;
    if (picture.glyphs[from + width] === CONTINUATION) glyphs[to + width - 1] = SPACE;
  }
}

/** A cell's foreground and background as RGB values, for an image. */
export function imageColors(ink: number, paper: Color): [fg: number, bg: number] {
  const fg = rgbOf(ink & ~ART_ATTRIBUTES || indexed(SHEET.ink));
  const bg = rgbOf(paper || indexed(SHEET.paper));
  const shown = ink & DIM ? ((fg & 0xfefefe) >> 1) + ((bg & 0xfefefe) >> 1) : fg;
  return ink & INVERSE ? [bg, shown] : [shown, bg];
}
