// Turns pixels into characters. Apart from the inks, this is the same for every viewer with the same theme.
import { DEFAULT_COLOR } from "../../../terminal/color.ts";
import { INVERSE, SPACE } from "../../../terminal/grid.ts";
import type { Point } from "../../../terminal/input.ts";
import type { Patch } from "../../../terminal/patch.ts";
import type { Theme } from "../../../ui/theme.ts";
import type { Heading } from "../field.ts";
import type { Inks } from "./colors.ts";
import type { ArenaLayout } from "./layout.ts";
import {
  BRICK,
  EMPTY,
  FRUIT,
  headingOf,
  isHead,
  isNeck,
  isSnake,
  isSoft,
  isTrail,
  seatOf,
  snakePixel,
  WRECK,
} from "./pixel.ts";
import { WIDTH } from "./rules.ts";

const UPPER = "▀".charCodeAt(0);
const LOWER = "▄".charCodeAt(0);
const FULL = "█".charCodeAt(0);
const SHADE = "▒".charCodeAt(0);
const CROSS = "×".charCodeAt(0);
const FIRST_NUMBER = "1".charCodeAt(0);
const FACES: Readonly<Record<Heading, string>> = { U: "••", D: "••", L: ": ", R: " :" };

type Cells = Pick<Patch, "cell">;

/** How one viewer's cells are drawn. */
export interface Brush {
  readonly theme: Theme;
  readonly inks: Inks;
  readonly own: readonly number[];
}

/** What a head shows where colours are too few to tell the snakes apart. */
export function markOf({ theme, own }: Brush, seat: number): number | undefined {
  if (theme.depth >= 8) return undefined;
  if (!own.includes(seat)) return FIRST_NUMBER + seat;
  return theme.depth === 0 ? "@&".charCodeAt(own.indexOf(seat)) : undefined;
}

/** Without colour, food must not look like a piece of snake. */
function plainGlyph(top: number, bottom: number): number {
  const upper = top === BRICK || isSnake(top);
  const lower = bottom === BRICK || isSnake(bottom);
  if (!upper && !lower) return (top === FRUIT ? (bottom === FRUIT ? ":" : "'") : ".").charCodeAt(0);
  if (isSoft(top) && isSoft(bottom)) return SHADE;
  return upper && lower ? FULL : upper ? UPPER : LOWER;
}

/** Draws a mark over both pixels, unless that would hide a part of the viewer's own snake under another's mark. */
function drawMark(patch: Cells, brush: Brush, x: number, y: number, head: number, beside: number): boolean {
  if (!isHead(head)) return false;
  const { own, inks } = brush;
  const seat = seatOf(head);
  const mark = markOf(brush, seat);
  if (mark === undefined || (own.includes(seatOf(beside)) && !own.includes(seat))) return false;
  patch.cell(x, y, mark, (inks.bodies[seat] ?? 0) | INVERSE, inks.paper);
  return true;
}

/** Two pixels, one above the other, in one cell of the terminal. */
function drawHalves(patch: Cells, brush: Brush, x: number, y: number, above: number, below: number): void {
  const { paper, pixels, text } = brush.inks;
  const { depth } = brush.theme;
  const top = above === WRECK ? EMPTY : above;
  const bottom = below === WRECK ? EMPTY : below;
  const upper = pixels[top] ?? 0;
  const lower = pixels[bottom] ?? 0;
  if (depth < 8 && (drawMark(patch, brush, x, y, top, bottom) || drawMark(patch, brush, x, y, bottom, top))) return;
  if (above === EMPTY && below === EMPTY) patch.cell(x, y, SPACE, 0, paper);
  else if (top === EMPTY && bottom === EMPTY) patch.cell(x, y, CROSS, pixels[WRECK] ?? 0, paper);
  else if (depth === 0) patch.cell(x, y, plainGlyph(top, bottom), 0, paper);
  else if (top === EMPTY) patch.cell(x, y, LOWER, lower, paper);
  else if (bottom === EMPTY) patch.cell(x, y, UPPER, upper, paper);
  else if (upper === lower) patch.cell(x, y, FULL, upper, paper);
  // The terminal's own foreground cannot be a background, and white is the background with the shortest code.
  else if (lower === DEFAULT_COLOR || (upper === text && upper !== DEFAULT_COLOR))
    patch.cell(x, y, LOWER, lower, upper);
  else patch.cell(x, y, UPPER, upper, lower);
}

/** The two characters in the middle of a large pixel. */
function textOf(brush: Brush, pixel: number): string {
  if (!isHead(pixel)) return pixel === FRUIT ? (brush.theme.depth < 8 ? "()" : " '") : pixel === WRECK ? "><" : "";
  const mark = markOf(brush, seatOf(pixel));
  return mark === undefined ? FACES[headingOf(pixel)] : String.fromCharCode(mark, mark);
}

/** One pixel as a square of `scale` columns, whose top left corner is at that cell. */
function drawSquare(patch: Cells, brush: Brush, x: number, y: number, value: number, scale: number): void {
  const pixel = isTrail(value) ? EMPTY : isNeck(value) ? snakePixel(seatOf(value), isSoft(value)) : value;
  const { paper, pixels, bodies } = brush.inks;
  const { depth } = brush.theme;
  const text = textOf(brush, pixel);
  const color = (depth < 8 && isHead(pixel) ? bodies[seatOf(pixel)] : pixels[pixel]) ?? 0;
  const inverse = isHead(pixel) || (pixel === FRUIT && depth > 0);
  const ink = pixel === EMPTY ? 0 : color | (inverse ? INVERSE : 0);
  const shaded = pixel === BRICK ? depth < 8 : isSoft(pixel) && depth === 0;
  const filling = text !== "" || pixel === EMPTY ? SPACE : shaded ? SHADE : FULL;
  for (let row = 0; row < scale / 2; row++) {
    for (let column = 0; column < scale; column++) {
      const glyph = row === scale >> 2 ? text.charCodeAt(column - scale / 2 + 1) : 0;
      patch.cell(x + column, y + row, glyph || filling, ink, paper);
    }
  }
}

/** Where one viewer's cells go. */
export interface Viewpoint extends Brush {
  readonly layout: ArenaLayout;
  /** How far the field is scrolled in a small window. */
  readonly corner: Point;
}

/** The two cells of the field that share a cell of the terminal at the smallest scale. */
export function drawPair(patch: Cells, from: Viewpoint, pixels: Uint8Array, x: number, y: number): void {
  const { board, scale } = from.layout;
  const column = board.left + scale * x - from.corner.x;
  const row = board.top + scale * y - from.corner.y;
  if (!board.contains(column, row)) return;
  const top = pixels[2 * y * WIDTH + x] ?? EMPTY;
  const bottom = pixels[(2 * y + 1) * WIDTH + x] ?? EMPTY;
  if (scale === 1) drawHalves(patch, from, column, row, top, bottom);
  else {
    drawSquare(patch, from, column, row, top, scale);
    drawSquare(patch, from, column, row + scale / 2, bottom, scale);
  }
}
