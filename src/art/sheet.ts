import { type Color, DEFAULT_COLOR, indexed, isBright, paletteIndex, rgbOf } from "../terminal/color.ts";
import { ATTRIBUTES, CLUSTER, CONTINUATION, DIM, type Grid, INVERSE, SPACE } from "../terminal/grid.ts";
import type { Pane } from "../terminal/pane.ts";
import type { Theme } from "../ui/theme.ts";
import { ART_ATTRIBUTES, SHEET } from "./cell.ts";

/** Art looks the same in every theme, as far as the terminal has the colours. */
export function sheetColors(theme: Theme): { readonly fg: Color; readonly bg: Color } {
  return theme.depth < 8
    ? { fg: DEFAULT_COLOR, bg: DEFAULT_COLOR }
    : { fg: indexed(SHEET.ink), bg: indexed(SHEET.paper) };
}

/** Fills a pane with the part of a picture that begins at that cell. */
export function drawPicture(pane: Pane, theme: Theme, picture: Grid, left: number, top: number): void {
  const { fg, bg } = sheetColors(theme);
  const { glyphs, inks, papers, clusters } = pane.grid;
  const width = Math.min(pane.width, picture.width - left);
  for (let y = 0; y < Math.min(pane.height, picture.height - top); y++) {
    const from = (top + y) * picture.width + left;
    const to = (pane.top + y) * pane.grid.width + pane.left;
    for (let x = 0; x < width; x++) {
      const glyph = picture.glyphs[from + x] ?? SPACE;
      const ink = picture.inks[from + x] ?? DEFAULT_COLOR;
      glyphs[to + x] = glyph;
      inks[to + x] = (ink & ATTRIBUTES) | (ink & ~ART_ATTRIBUTES || fg);
      papers[to + x] = picture.papers[from + x] || bg;
      if (glyph === CLUSTER) clusters.set(to + x, picture.textAt(from + x));
    }
    if (glyphs[to] === CONTINUATION) glyphs[to] = SPACE;
    if (picture.glyphs[from + width] === CONTINUATION) glyphs[to + width - 1] = SPACE;
  }
}

const VGA = [
  0x000000, 0xaa0000, 0x00aa00, 0xaa5500, 0x0000aa, 0xaa00aa, 0x00aaaa, 0xaaaaaa, 0x555555, 0xff5555, 0x55ff55,
  0xffff55, 0x5555ff, 0xff55ff, 0x55ffff, 0xffffff,
];

function vgaRgb(color: Color): number {
  return VGA[paletteIndex(color) ?? VGA.length] ?? rgbOf(color);
}

/** A cell's foreground and background as RGB values, for an image. DOS art has VGA's colours, and is silver on black. */
export function imageColors(ink: number, paper: Color, dos = false): [fg: number, bg: number] {
  const color = ink & ~ART_ATTRIBUTES;
  const fg = dos ? vgaRgb(color || indexed(7)) : rgbOf(color || indexed(SHEET.ink));
  const bg = dos ? vgaRgb(paper || indexed(0)) : rgbOf(paper || indexed(SHEET.paper));
  const shown = ink & DIM ? ((fg & 0xfefefe) >> 1) + ((bg & 0xfefefe) >> 1) : fg;
  if (!(ink & INVERSE)) return [shown, bg];
  // On DOS, brightness stays with the character when its colours are exchanged.
  const bright = dos && isBright(color) && (paletteIndex(paper || indexed(0)) ?? 8) < 8;
  return bright ? [vgaRgb((paper || indexed(0)) + 8), vgaRgb(color - 8)] : [bg, shown];
}
