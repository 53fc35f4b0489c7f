import { copyRandom, nextRandom, type RandomState } from "../../../game/random.ts";
import type { Body } from "../body.ts";
import { copySnake, type Field, FOOD, SNAKE, type Snake } from "../field.ts";

export const PICKUPS = { H: "shrink", P: "ghost", L: "life", R: "rainbow", T: "twin" } as const;
export type Pickup = (typeof PICKUPS)[keyof typeof PICKUPS];

export interface Options {
  /** Steps a second. */
  readonly speed: number;
  /** Cells for each food. */
  readonly growth: number;
  readonly foods: number;
  /** Besides those in the level. */
  readonly enemies: number;
  /** Whether they also turn up at random. */
  readonly pickups: boolean;
}

export interface Setup extends Options {
  readonly board: string;
  /** How many foods win, or 0 to play on. */
  readonly goal: number;
}

export interface Crawler extends Snake {
  /** Steps for which its tail stays. */
  growing: number;
}

export interface Enemy {
  readonly home: number;
  snake: Crawler | undefined;
  /** While it has no snake, when it comes back. */
  returns: number;
}

export interface Item {
  readonly kind: Pickup;
  /** It lies there from this time on. */
  from: number;
  /** One that turned up at random goes again. */
  readonly until: number;
}

export interface State extends Field, Crawler {
  readonly setup: Setup;
  readonly random: RandomState;
  readonly start: number;
  /** How many pieces of the player's snake, and of enemies, are in each cell. The twin is in nobody's way. */
  readonly own: Uint16Array;
  readonly hostile: Uint16Array;
  readonly foods: number[];
  readonly items: Map<number, Item>;
  readonly enemies: Enemy[];
  /** When each effect runs out, or 0 while it is off. */
  readonly until: Record<"ghost" | "rainbow" | "twin", number>;
  /** Where food may go. */
  range: Int32Array;
  twin: Crawler | undefined;
  lives: number;
  eaten: number;
  score: number;
  steps: number;
  time: number;
  due: number;
  outcome: "playing" | "crashed" | "won";
}

/** The range is shared, since it is only ever replaced. */
export function copyState(state: State): State {
  return {
    ...copySnake(state),
    cells: state.cells.slice(),
    random: copyRandom(state.random),
    own: state.own.slice(),
    hostile: state.hostile.slice(),
    foods: [...state.foods],
    items: new Map([...state.items].map(([cell, item]) => [cell, { ...item }])),
    enemies: state.enemies.map((enemy) => ({ ...enemy, snake: enemy.snake && copySnake(enemy.snake) })),
    until: { ...state.until },
    twin: state.twin && copySnake(state.twin),
  };
}

export function count(state: State, pieces: Uint16Array, cell: number, change: 1 | -1): void {
  pieces[cell] = (pieces[cell] ?? 0) + change;
  const others = (state.cells[cell] ?? 0) & ~SNAKE;
  state.cells[cell] = state.own[cell] || state.hostile[cell] ? others | SNAKE : others;
}

/** Takes pieces off the tail until so many are left. */
export function trim(state: State, pieces: Uint16Array, body: Body, length: number): void {
  while (body.length > length) count(state, pieces, body.dropTail(), -1);
}

/** Moves a snake's head to the cell. One without `pieces` is not counted. */
export function crawl(state: State, snake: Crawler, pieces: Uint16Array | undefined, cell: number): void {
  if (snake.growing > 0) snake.growing--;
  else if (pieces) trim(state, pieces, snake.body, snake.body.length - 1);
  else snake.body.dropTail();
  snake.body.addHead(cell);
  if (pieces) count(state, pieces, cell, 1);
}

/** A random cell within reach that has nothing on it. */
export function freeCell(state: State): number | undefined {
  const { range, cells, items } = state;
  const isFree = (cell: number): boolean => !((cells[cell] ?? 0) & (SNAKE | FOOD)) && !items.has(cell);
  for (let tries = 0; tries < 50; tries++) {
    const cell = range[nextRandom(state.random) % range.length] ?? 0;
    if (isFree(cell)) return cell;
  }
  const free = range.filter(isFree);
  return free[nextRandom(state.random) % (free.length || 1)];
}

/** Returns whether there was food. */
export function takeFood(state: State, cell: number): boolean {
  if (!((state.cells[cell] ?? 0) & FOOD)) return false;
  state.cells[cell] = (state.cells[cell] ?? 0) & ~FOOD;
  state.foods.splice(state.foods.indexOf(cell), 1);
  return true;
}
