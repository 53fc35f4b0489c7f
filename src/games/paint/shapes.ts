import type { Rectangle } from "../../art/cell.ts";
import { CLUSTER, type Grid, SPACE } from "../../terminal/grid.ts";
import type { Point } from "../../terminal/input.ts";

/** What lines are made of. */
export const STROKES = ["ascii", "box", "double", "brush"] as const;
export type Stroke = (typeof STROKES)[number];

const UP = 1;
const RIGHT = 2;
const DOWN = 4;
const LEFT = 8;
/** The character for each set of arms. */
const JOINTS = { ascii: "-|-+||++-+-+++++", box: "─│─└││┌├─┘─┴┐┤┬┼", double: "═║═╚║║╔╠═╝═╩╗╣╦╬" };
const ROUNDED: Readonly<Record<string, string>> = { "┌": "╭", "┐": "╮", "└": "╰", "┘": "╯" };

/** A cell of a shape: either a slope, or arms that reach to its neighbours. */
export interface Dab extends Point {
  readonly arms?: number;
  readonly slope?: "/" | "\\";
  readonly round?: boolean;
}

/** Lines join those that they cross. */
export function characterFor({ arms = 0, slope, round }: Dab, stroke: Exclude<Stroke, "brush">, under: string): string {
  if (slope) return stroke === "ascii" ? slope : slope === "/" ? "╱" : "╲";
  const joints = JOINTS[stroke];
  const present =
    under === joints[1]
      ? UP | DOWN
      : under === joints[0]
        ? LEFT | RIGHT
        : Math.max(0, joints.lastIndexOf(under || " "));
  const character = joints.charAt(arms | present);
  return (round && ROUNDED[character]) || character;
}

export function rectangleOf(one: Point, other: Point): Rectangle {
  return {
    x: Math.min(one.x, other.x),
    y: Math.min(one.y, other.y),
    width: Math.abs(one.x - other.x) + 1,
    height: Math.abs(one.y - other.y) + 1,
  };
}

export function line(from: Point, to: Point): Dab[] {
  const right = to.x - from.x;
  const down = to.y - from.y;
  const steps = Math.max(Math.abs(right), Math.abs(down));
  const at = (step: number): Point => ({
    x: from.x + Math.round((right * step) / (steps || 1)),
    y: from.y + Math.round((down * step) / (steps || 1)),
  });
  const [onwards, back] =
    Math.abs(right) >= Math.abs(down)
      ? right < 0
        ? [LEFT, RIGHT]
        : [RIGHT, LEFT]
      : down < 0
        ? [UP, DOWN]
        : [DOWN, UP];
  return Array.from({ length: steps + 1 }, (_, step) => {
    const point = at(step);
    const neighbour = at(step === 0 ? 1 : step - 1);
    if (point.x !== neighbour.x && point.y !== neighbour.y) return { ...point, slope: right * down > 0 ? "\\" : "/" };
    return { ...point, arms: (step < steps ? onwards : 0) | (step > 0 ? back : 0) };
  });
}

export function box(one: Point, other: Point): Dab[] {
  const { x, y, width, height } = rectangleOf(one, other);
  if (width === 1 || height === 1) return line(one, other);
  const right = x + width - 1;
  const bottom = y + height - 1;
  const corners = [
    { x, y, arms: RIGHT | DOWN },
    { x: right, y, arms: LEFT | DOWN },
    { x: right, y: bottom, arms: LEFT | UP },
    { x, y: bottom, arms: RIGHT | UP },
  ];
  return corners.flatMap((corner, index) => [corner, ...line(corner, corners[(index + 1) % 4] ?? corner).slice(1, -1)]);
}

/**
 * With `unbroken`, for box characters, the outline is one connected line. Otherwise its corners are cut with slopes.
 */
export function ellipse(one: Point, other: Point, unbroken: boolean): Dab[] {
  const { x: left, y: top, width, height } = rectangleOf(one, other);
  if (width <= 2 || height <= 2) return box(one, other);
  const indents = Array.from({ length: height }, (_, y) => {
    const reach = Math.sqrt(1 - ((2 * y + 1 - height) / height) ** 2);
    return Math.min(Math.round((width * (1 - reach)) / 2), (width - 2) >> 1);
  });
  const outside = (x: number, y: number): boolean => Math.min(x, width - 1 - x) < (indents[y] ?? Infinity);
  const onEdge = (x: number, y: number): boolean =>
    !outside(x, y) &&
    [-1, 0, 1].some((dy) => [-1, 0, 1].some((dx) => (unbroken || dx * dy === 0) && outside(x + dx, y + dy)));
  const dabs: Dab[] = [];
  for (let y = 0; y < height; y++) {
    const inner = Math.min((width + 1) >> 1, Math.max(...[-1, 0, 1].map((dy) => indents[y + dy] ?? width)) + 1);
    for (let offset = indents[y] ?? 0; offset < inner; offset++) {
      for (const x of new Set([offset, width - 1 - offset])) {
        if (!onEdge(x, y)) continue;
        const point = { x: left + x, y: top + y };
        const capped = outside(x, y - 1) || outside(x, y + 1);
        const sided = outside(x - 1, y) || outside(x + 1, y);
        const arms = [onEdge(x, y - 1), onEdge(x + 1, y), onEdge(x, y + 1), onEdge(x - 1, y)].reduce(
          (sum, joined, bit) => sum | (Number(joined) << bit),
          0,
        );
        if (unbroken) dabs.push({ ...point, arms, round: true });
        else if (capped && sided) dabs.push({ ...point, slope: outside(x, y - 1) === outside(x - 1, y) ? "/" : "\\" });
        else dabs.push({ ...point, arms: capped ? LEFT | RIGHT : UP | DOWN });
      }
    }
  }
  return dabs;
}

/** The indexes of the cells that look like this one and are connected to it. */
export function region(grid: Grid, { x, y }: Point): number[] {
  const { width, glyphs, inks, papers } = grid;
  const start = y * width + x;
  const found = [start];
  const seen = new Uint8Array(glyphs.length);
  const visit = (index: number): void => {
    if (seen[index] !== 0 || glyphs[index] !== glyphs[start] || papers[index] !== papers[start]) return;
    if (
      (glyphs[index] !== SPACE && inks[index] !== inks[start]) ||
      (glyphs[index] === CLUSTER && grid.textAt(index) !== grid.textAt(start))
    )
      return;
    seen[index] = 1;
    found.push(index);
  };
  seen[start] = 1;
  for (const index of found) {
    if (index % width > 0) visit(index - 1);
    if (index % width < width - 1) visit(index + 1);
    visit(index - width);
    visit(index + width);
  }
  return found;
}
