import { clamp } from "../../base/numbers.ts";
import type { Size } from "../../terminal/grid.ts";
import type { Pane, Style } from "../../terminal/pane.ts";
import { bigHeight, bigWidth, drawBig } from "../../ui/big-text.ts";
import { drawStatus, type Figure } from "../../ui/status-line.ts";
import type { Theme } from "../../ui/theme.ts";
import { scrollTo } from "../../ui/viewport.ts";
import { terrainColors } from "./colors.ts";
import {
  FAST,
  type Field,
  FOOD,
  GRASS,
  HEADINGS,
  type Heading,
  ICE,
  MUD,
  neighbour,
  SNAKE,
  type Snake,
  WALL,
} from "./field.ts";
import { MAX_SCALE, pictureOfTile, type Segment } from "./tiles.ts";

export const EYES: Readonly<Record<Heading, string>> = { U: "''", D: "..", L: ": ", R: " :" };

export type Sprite = readonly [text: string, style: Style];

/** The two columns for a cell with these flags. */
export function spriteOf(cell: number, theme: Theme): Sprite {
  const terrain = terrainColors(theme);
  const grass = (cell & GRASS) !== 0;
  const bg = grass ? terrain.turf : theme.panel;
  if (cell & WALL) return [theme.ascii ? "##" : theme.depth < 8 ? "▒▒" : "▓▓", { fg: terrain.wall, bg }];
  if (cell & SNAKE)
    return [theme.ascii ? "[]" : "██", { fg: grass ? theme.yellow : theme.green, bg, inverse: theme.ascii }];
  if (cell & FOOD) {
    const fruit = theme.ascii || theme.depth < 8 ? "()" : grass ? "🍊" : "🍎";
    return [fruit, { fg: grass ? theme.orange : theme.red, bg, bold: true }];
  }
  if (cell & ICE) return ["//", { fg: theme.cyan, bg: terrain.ice }];
  if (cell & FAST) return [">>", { fg: theme.yellow, bg }];
  if (cell & MUD) return ["~~", { fg: theme.orange, bg: terrain.mud }];
  return [grass ? ",'" : "  ", { fg: theme.darkGreen, bg }];
}

/** A solo game in any mode, as far as drawing it goes. */
interface Scenery extends Field, Snake {
  readonly score: number;
  readonly outcome: "playing" | "crashed" | "won";
}

/** Draws over the field, under the snake's face. */
export type Decoration = (put: (cell: number, sprite: Sprite) => void) => void;

/** Below this many columns a window is a phone's, where seeing all of a board matters more than square cells. */
const NARROW = 60;

/** Which columns of the field get one column of the window instead of two, so that all of it fits. */
function squeezeOf(field: Field, pane: Pane): "none" | "edges" | "all" {
  if (pane.width >= NARROW || 2 * field.width <= pane.width || field.width > pane.width) return "none";
  return 2 * field.width - 2 <= pane.width ? "edges" : "all";
}

/** A sprite's text in one column. */
function halfOf(text: string): string {
  return text === "()" || text.codePointAt(0) !== text.charCodeAt(0) ? "●" : text.trim().charAt(0) || " ";
}

/** The rows that a cell can have while all of the field is in sight. It has twice as many columns. */
function scaleOf(field: Size, room: Size): number {
  return clamp(Math.floor(Math.min(room.width / (2 * field.width), room.height / field.height)), 1, MAX_SCALE);
}

function faceOf({ outcome, heading, cells, body }: Scenery, theme: Theme): Sprite {
  const [, skin] = spriteOf(((cells[body.head] ?? 0) & GRASS) | SNAKE, theme);
  return outcome === "crashed"
    ? ["xx", { ...skin, inverse: true, fg: theme.red }]
    : [EYES[heading], { ...skin, inverse: true }];
}

/** All of a field at a scale of 2 or more: in pixels, or in characters where the terminal lacks the colours. */
function drawEnlarged(board: Pane, theme: Theme, state: Scenery, scale: number, decorate?: Decoration): void {
  const { width, cells, body } = state;
  const inPixels = theme.depth >= 8 && !theme.ascii;
  const placeOf = (cell: number): Pane =>
    board.part(2 * scale * (cell % width), scale * Math.floor(cell / width), 2 * scale, scale);
  const repeat = (cell: number, [text, style]: Sprite): void => {
    for (let y = 0; y < scale; y++) placeOf(cell).text(0, y, text.repeat(scale), style);
  };
  const put = (cell: number, [text, style]: Sprite): void => {
    const shade = /[░▒▓]/.exec(text)?.[0];
    if (shade || style.inverse) placeOf(cell).fill(shade ?? " ", style);
    placeOf(cell).centre((scale - 1) >> 1, text, style);
  };
  const paint = (cell: number, segment?: Segment): void => {
    const odd = ((cell % width) + Math.floor(cell / width)) % 2 === 1;
    placeOf(cell).copy(pictureOfTile(theme, scale, { flags: (cells[cell] ?? 0) & ~SNAKE, odd, segment }));
  };
  for (const [cell, flags] of cells.entries()) {
    if (inPixels) paint(cell);
    else repeat(cell, spriteOf(flags, theme));
  }
  for (let offset = 1; inPixels && offset < body.length; offset++) {
    const cell = body.at(offset);
    const next = [body.at(offset - 1), offset + 1 < body.length ? body.at(offset + 1) : -1];
    paint(cell, { joints: HEADINGS.filter((side) => next.includes(neighbour(state, cell, side))).join("") });
  }
  decorate?.(put);
  const crashed = state.outcome === "crashed";
  if (inPixels) paint(body.head, { joints: "", facing: state.heading, crashed });
  if (crashed || !inPixels) put(body.head, faceOf(state, theme));
}

/** Draws as much of the field as fits, around the head, and returns arrows towards the food if that is out of sight. */
export function drawField(
  pane: Pane,
  theme: Theme,
  state: Scenery,
  food: number | undefined,
  decorate?: Decoration,
): string {
  const { width, height, cells } = state;
  const scale = scaleOf(state, pane);
  if (scale > 1) {
    drawEnlarged(pane.centred(2 * scale * width, scale * height), theme, state, scale, decorate);
    return "";
  }
  const squeeze = squeezeOf(state, pane);
  const columns = squeeze === "none" ? Math.min(width, pane.width >> 1) : width;
  const startOf = (x: number): number =>
    squeeze === "none" ? 2 * x : squeeze === "all" ? x : clamp(2 * x - 1, 0, 2 * width - 2);
  const rows = Math.min(height, pane.height);
  const left = scrollTo(state.body.head % width, columns, width);
  const top = scrollTo(Math.floor(state.body.head / width), rows, height);
  const board = pane.centred(startOf(columns), rows);
  const put = (cell: number, [text, style]: Sprite): void => {
    const x = (cell % width) - left;
    const whole = startOf(x + 1) - startOf(x) === 2;
    board.text(startOf(x), Math.floor(cell / width) - top, whole ? text : halfOf(text), style);
  };
  const sprites: Sprite[] = [];
  const scrolls = columns < width || rows < height;
  for (let y = top; y < top + rows; y++) {
    for (let x = left; x < left + columns; x++) {
      const cell = cells[y * width + x] ?? 0;
      sprites[cell] ??= spriteOf(cell, theme);
      // On a wide empty floor, only a pattern shows that the view is moving.
      const marked = scrolls && cell === 0 && x % 4 === 0 && y % 4 === 0;
      put(y * width + x, marked ? ["· ", { fg: theme.faint, bg: theme.panel }] : sprites[cell]);
    }
  }
  decorate?.(put);
  put(state.body.head, faceOf(state, theme));
  if (state.outcome === "won" || food === undefined) return "";
  const foodX = (food % width) - left;
  const foodY = Math.floor(food / width) - top;
  return (foodX < 0 ? "←" : foodX >= columns ? "→" : "") + (foodY < 0 ? "↑" : foodY >= rows ? "↓" : "");
}

/** A dotted line along each open stretch of an edge, which leads to the opposite edge. */
function drawOpenEdges(frame: Pane, theme: Theme, { width, height, cells }: Field, scale: number): void {
  const open = (x: number, y: number): boolean => !((cells[y * width + x] ?? 0) & WALL);
  const style = { fg: theme.muted };
  for (let x = 0; x < width; x++) {
    if (open(x, 0)) frame.part(1 + 2 * scale * x, 0, 2 * scale, 1).fill("┄", style);
    if (open(x, height - 1)) frame.part(1 + 2 * scale * x, frame.height - 1, 2 * scale, 1).fill("┄", style);
  }
  for (let y = 0; y < height; y++) {
    if (open(0, y)) frame.part(0, 1 + scale * y, 1, scale).fill("┆", style);
    if (open(width - 1, y)) frame.part(frame.width - 1, 1 + scale * y, 1, scale).fill("┆", style);
  }
}

interface Extras {
  readonly food: number | undefined;
  readonly figures: readonly Figure[];
  readonly decorate?: Decoration;
}

/** The field under its line of figures. Returns the row below it. */
export function drawSolo(pane: Pane, theme: Theme, state: Scenery, { food, figures, decorate }: Extras): number {
  const scale = scaleOf(state, { width: pane.width, height: pane.height - 1 });
  const width = 2 * scale * state.width;
  const height = scale * state.height;
  const framed = height + 3 <= pane.height && width + 2 <= pane.width;
  const size = scale > 2 && height + 11 <= pane.height ? "large" : "small";
  const banner = height + 9 <= pane.height ? bigHeight(size, theme) + 1 : 0;
  const area = pane.centred(Math.max(width, 40) + 2, height + 3 + banner);
  const field = area.part(0, banner + 1);
  if (framed) drawOpenEdges(field.centred(width + 2, height + 2), theme, state, scale);
  const bearing = drawField(field.centred(width, height), theme, state, food, decorate);
  if (banner > 0) {
    const score = String(state.score);
    drawBig(area.part((area.width - bigWidth(score, size)) >> 1, 0), theme, score, size, () => ({ fg: theme.green }));
  }
  drawStatus(area.part(1, banner, area.width - 2, 1), theme, "SNAKE", "green", [
    ["Score", state.score],
    ["Food", bearing === "" ? undefined : bearing],
    ...figures,
    ["Length", state.body.length],
  ]);
  return area.top - pane.top + area.height;
}
