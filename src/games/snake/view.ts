import { clamp } from "../../base/numbers.ts";
import { drawStatus, type Figure } from "../../play/status.ts";
import type { Pane, Style } from "../../terminal/pane.ts";
import { bigHeight, bigWidth, drawBig } from "../../ui/big-text.ts";
import type { Theme } from "../../ui/theme.ts";
import { scrollTo } from "../../ui/viewport.ts";
import { terrainColors } from "./colors.ts";
import { FAST, type Field, FOOD, GRASS, type Heading, ICE, MUD, SNAKE, type Snake, WALL } from "./field.ts";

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
export interface Scenery extends Field, Snake {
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

/** Draws as much of the field as fits, around the head, and returns arrows towards the food if that is out of sight. */
export function drawField(
  pane: Pane,
  theme: Theme,
  state: Scenery,
  food: number | undefined,
  decorate?: Decoration,
): string {
  const { width, height, cells } = state;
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
  const crashed = state.outcome === "crashed";
  const [, skin] = spriteOf(((cells[state.body.head] ?? 0) & GRASS) | SNAKE, theme);
  put(state.body.head, [
    crashed ? "xx" : EYES[state.heading],
    { ...skin, inverse: true, ...(crashed && { fg: theme.red }) },
  ]);
  if (state.outcome === "won" || food === undefined) return "";
  const foodX = (food % width) - left;
  const foodY = Math.floor(food / width) - top;
  return (foodX < 0 ? "←" : foodX >= columns ? "→" : "") + (foodY < 0 ? "↑" : foodY >= rows ? "↓" : "");
}

/** A dotted line along each open stretch of an edge, which leads to the opposite edge. */
function drawOpenEdges(frame: Pane, theme: Theme, { width, height, cells }: Field): void {
  const open = (x: number, y: number): boolean => !((cells[y * width + x] ?? 0) & WALL);
  const style = { fg: theme.muted };
  for (let x = 0; x < width; x++) {
    if (open(x, 0)) frame.text(1 + 2 * x, 0, "┄┄", style);
    if (open(x, height - 1)) frame.text(1 + 2 * x, height + 1, "┄┄", style);
  }
  for (let y = 0; y < height; y++) {
    if (open(0, y)) frame.text(0, 1 + y, "┆", style);
    if (open(width - 1, y)) frame.text(2 * width + 1, 1 + y, "┆", style);
  }
}

interface Extras {
  readonly food: number | undefined;
  readonly figures: readonly Figure[];
  readonly decorate?: Decoration;
}

/** The field under its line of figures. */
export function drawSolo(pane: Pane, theme: Theme, state: Scenery, { food, figures, decorate }: Extras): void {
  const width = 2 * state.width;
  const height = state.height;
  const framed = height + 3 <= pane.height && width + 2 <= pane.width;
  const banner = height + 11 <= pane.height ? bigHeight("small", theme) + 1 : 0;
  const area = pane.centred(Math.max(width, 40) + 2, height + 3 + banner);
  const field = area.part(0, banner + 1);
  if (framed) drawOpenEdges(field.centred(width + 2, height + 2), theme, state);
  const bearing = drawField(field, theme, state, food, decorate);
  if (banner > 0) {
    const score = String(state.score);
    drawBig(area.part((area.width - bigWidth(score, "small")) >> 1, 0), theme, score, "small", () => ({
      fg: theme.green,
    }));
  }
  drawStatus(area.part(1, banner, area.width - 2, 1), theme, "SNAKE", "green", [
    ["Score", state.score],
    ["Food", bearing === "" ? undefined : bearing],
    ...figures,
    ["Length", state.body.length],
  ]);
}
