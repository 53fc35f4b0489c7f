import type { Scene } from "../../play/game.ts";
import { drawStatus } from "../../play/status.ts";
import type { Pane, Style } from "../../terminal/pane.ts";
import { bigHeight, bigWidth, drawBig } from "../../ui/big-text.ts";
import type { Look } from "../../ui/look.ts";
import { scrollTo } from "../../ui/viewport.ts";
import { FOOD, GRASS, type Heading, SNAKE, type State, WALL } from "./rules.ts";

const EYES: Readonly<Record<Heading, string>> = { U: "''", D: "..", L: ": ", R: " :" };

/** The two columns for a cell with these flags. */
function sprite(cell: number, look: Look): readonly [string, Style] {
  const grass = (cell & GRASS) !== 0;
  const bg = grass ? look.turf : look.panel;
  if (cell & WALL) return [look.ascii ? "##" : look.depth < 8 ? "▒▒" : "▓▓", { fg: look.wall, bg }];
  if (cell & SNAKE)
    return [look.ascii ? "[]" : "██", { fg: grass ? look.yellow : look.green, bg, inverse: look.ascii }];
  if (cell & FOOD) {
    const fruit = look.ascii || look.depth < 8 ? "()" : grass ? "🍊" : "🍎";
    return [fruit, { fg: grass ? look.orange : look.red, bg, bold: true }];
  }
  return [grass ? ",'" : "  ", { fg: look.grass, bg }];
}

/** Draws as much of the board as fits, around the head, and returns arrows towards food that is out of sight. */
export function drawBoard(pane: Pane, look: Look, state: State): string {
  const { width, height, cells } = state;
  const [columns, rows] = [Math.min(width, pane.width >> 1), Math.min(height, pane.height)];
  const [headX, headY] = [state.body.head % width, Math.floor(state.body.head / width)];
  const [left, top] = [scrollTo(headX, columns, width), scrollTo(headY, rows, height)];
  const board = pane.centred(2 * columns, rows);
  const sprites = Array.from({ length: 16 }, (_, cell) => sprite(cell, look));
  const scrolls = columns < width || rows < height;
  for (let y = 0; y < rows; y++) {
    for (let x = 0; x < columns; x++) {
      const cell = cells[(top + y) * width + left + x] ?? 0;
      const [text, style] = sprites[cell] ?? ["", {}];
      // On a wide empty floor, only a pattern shows that the view is moving.
      const marked = scrolls && cell === 0 && (left + x) % 4 === 0 && (top + y) % 4 === 0;
      board.text(2 * x, y, marked ? "· " : text, marked ? { ...style, fg: look.faint } : style);
    }
  }
  const crashed = state.outcome === "crashed";
  const [, skin] = sprite(cells[state.body.head] ?? 0, look);
  const face = { ...skin, inverse: true, ...(crashed && { fg: look.red }) };
  board.text(2 * (headX - left), headY - top, crashed ? "xx" : EYES[state.heading], face);
  if (state.outcome === "won") return "";
  const [foodX, foodY] = [(state.food % width) - left, Math.floor(state.food / width) - top];
  return (foodX < 0 ? "←" : foodX >= columns ? "→" : "") + (foodY < 0 ? "↑" : foodY >= rows ? "↓" : "");
}

/** A dotted line along each open stretch of an edge, which leads to the opposite edge. */
function drawOpenEdges(frame: Pane, look: Look, { width, height, cells }: State): void {
  const open = (x: number, y: number): boolean => !((cells[y * width + x] ?? 0) & WALL);
  const style = { fg: look.muted };
  for (let x = 0; x < width; x++) {
    if (open(x, 0)) frame.text(1 + 2 * x, 0, "┄┄", style);
    if (open(x, height - 1)) frame.text(1 + 2 * x, height + 1, "┄┄", style);
  }
  for (let y = 0; y < height; y++) {
    if (open(0, y)) frame.text(0, 1 + y, "┆", style);
    if (open(width - 1, y)) frame.text(2 * width + 1, 1 + y, "┆", style);
  }
}

export function drawSnake(pane: Pane, look: Look, state: State, { best }: Scene): void {
  const [width, height] = [2 * state.width, state.height];
  const framed = height + 3 <= pane.height && width + 2 <= pane.width;
  const banner = height + 11 <= pane.height ? bigHeight("small", look) + 1 : 0;
  const area = pane.centred(Math.max(width, 40) + 2, height + 3 + banner);
  const field = area.part(0, banner + 1);
  if (framed) drawOpenEdges(field.centred(width + 2, height + 2), look, state);
  const bearing = drawBoard(field, look, state);
  if (banner > 0) {
    const score = String(state.score);
    drawBig(area.part((area.width - bigWidth(score, "small")) >> 1, 0), look, score, "small", () => ({
      fg: look.green,
    }));
  }
  drawStatus(area.part(1, banner, area.width - 2, 1), look, "SNAKE", "green", [
    ["Score", state.score],
    ["Food", bearing === "" ? undefined : bearing],
    ["Best", best],
    ["Length", state.body.length],
  ]);
}
