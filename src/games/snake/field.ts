// What all the modes of Snake share.
import type { Size } from "../../terminal/grid.ts";
import type { Body } from "./body.ts";

export const SNAKE = 1;
export const WALL = 2;
export const FOOD = 4;
export const GRASS = 8;
export const ICE = 16;
export const FAST = 32;
export const MUD = 64;

const TERRAIN: Readonly<Record<string, number>> = { W: WALL, G: GRASS, I: ICE, F: FAST, M: MUD };

export const HEADINGS = ["U", "D", "L", "R"] as const;
export type Heading = (typeof HEADINGS)[number];
export const OPPOSITE: Readonly<Record<Heading, Heading>> = { U: "D", D: "U", L: "R", R: "L" };

const MAX_QUEUED = 3;

export interface Field extends Size {
  /** Flags, row by row. */
  readonly cells: Uint8Array;
}

export interface Snake {
  body: Body;
  heading: Heading;
  /** Turns that are still to be taken. */
  readonly queue: Heading[];
}

export function copySnake<Kind extends Snake>(snake: Kind): Kind {
  return { ...snake, body: snake.body.copy(), queue: [...snake.queue] };
}

export function terrainOf(letter: string): number {
  return TERRAIN[letter] ?? 0;
}

/** The cell next to this one. An edge leads to the opposite edge. */
export function neighbour({ width, height }: Size, cell: number, heading: Heading): number {
  if (heading === "U") return cell >= width ? cell - width : cell + width * (height - 1);
  if (heading === "D") return cell < width * (height - 1) ? cell + width : cell % width;
  if (heading === "L") return cell % width > 0 ? cell - 1 : cell + width - 1;
  return cell % width < width - 1 ? cell + 1 : cell - width + 1;
}

/** Steps between two cells, if nothing were in the way and no edge open. */
export function distance({ width }: Size, one: number, other: number): number {
  return Math.abs((one % width) - (other % width)) + Math.abs(Math.floor(one / width) - Math.floor(other / width));
}

/** A key that would change nothing takes no place in the queue, so that it does not delay the next turn. */
export function queueTurn({ body, heading, queue }: Snake, turn: Heading): boolean {
  const previous = queue.at(-1) ?? heading;
  if (turn === previous || (body.length > 1 && turn === OPPOSITE[previous]) || queue.length >= MAX_QUEUED) return false;
  queue.push(turn);
  return true;
}

export function takeTurn(snake: Snake): void {
  const turn = snake.queue.shift();
  // The snake may have grown since the key was queued.
  if (turn && (snake.body.length === 1 || turn !== OPPOSITE[snake.heading])) snake.heading = turn;
}

const KEY_HEADINGS: Readonly<Record<string, Heading>> = { up: "U", down: "D", left: "L", right: "R" };

/** An arrow steers also with Shift, Ctrl or Alt. */
export function headingFor(key: string): Heading | undefined {
  return KEY_HEADINGS[key.slice(key.lastIndexOf("+") + 1)];
}
