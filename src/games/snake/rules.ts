import { modulo } from "../../base/numbers.ts";
import { nextRandom, type Random, seedRandom } from "../../engine/random.ts";
import type { Rules } from "../../engine/rules.ts";
import { parseBoard } from "../../formats/board.ts";
import { Body } from "./body.ts";

export const SNAKE = 1;
export const WALL = 2;
export const FOOD = 4;
export const GRASS = 8;

export const TICK = 100;
const MAX_QUEUED = 3;

export const DEFAULT_BOARD =
  "B10x20|W20|W1G18W1|W1G1S1E15G1W1|W1G1E16G1W1|W1G1E16G1W1|W1G1E16G1W1|W1G1E16G1W1|W1G1E16G1W1|W1G18W1|W20";

export const HEADINGS = ["U", "D", "L", "R"] as const;
export type Heading = (typeof HEADINGS)[number];
export const OPPOSITE: Readonly<Record<Heading, Heading>> = { U: "D", D: "U", L: "R", R: "L" };

export interface Setup {
  readonly board: string;
  readonly grows: boolean;
}

export interface State {
  readonly width: number;
  readonly height: number;
  /** Flags, row by row. */
  readonly cells: Uint8Array;
  readonly grows: boolean;
  readonly body: Body;
  readonly queue: Heading[];
  readonly random: Random;
  heading: Heading;
  food: number;
  /** How many cells are neither wall nor snake. */
  free: number;
  score: number;
  steps: number;
  outcome: "playing" | "crashed" | "won";
}

/** The cell next to this one. An edge leads to the opposite edge. */
export function neighbour(
  { width, height }: { width: number; height: number },
  cell: number,
  heading: Heading,
): number {
  if (heading === "U" || heading === "D") return modulo(cell + (heading === "U" ? -width : width), width * height);
  const x = cell % width;
  return cell - x + modulo(x + (heading === "L" ? -1 : 1), width);
}

function placeFood(state: State): void {
  const { cells } = state;
  if (state.free === 0) {
    state.outcome = "won";
    return;
  }
  do state.food = nextRandom(state.random) % cells.length;
  while ((cells[state.food] ?? 0) & ~GRASS);
  cells[state.food] = (cells[state.food] ?? 0) | FOOD;
}

function reverses(state: State, from: Heading, to: Heading): boolean {
  return state.body.length > 1 && to === OPPOSITE[from];
}

export const classicRules: Rules<Setup, State, Heading> = {
  id: "snake",
  version: 1,

  start({ board, grows }, seed) {
    const { width, height, tiles } = parseBoard(board);
    const flags: Readonly<Record<string, number>> = { S: SNAKE, W: WALL, G: GRASS };
    const cells = Uint8Array.from(tiles, (tile) => flags[tile] ?? 0);
    const state: State = {
      width,
      height,
      cells,
      grows,
      body: new Body(tiles.indexOf("S")),
      queue: [],
      random: seedRandom(seed),
      heading: "R",
      food: -1,
      free: cells.reduce((count, cell) => count + (cell & ~GRASS ? 0 : 1), 0),
      score: 0,
      steps: 0,
      outcome: "playing",
    };
    placeFood(state);
    return state;
  },

  /** A key that would change nothing takes no place in the queue, so that it does not delay the next turn. */
  move(state, heading) {
    const previous = state.queue.at(-1) ?? state.heading;
    if (heading === previous || reverses(state, previous, heading) || state.queue.length >= MAX_QUEUED) return false;
    state.queue.push(heading);
    return true;
  },

  nextTick: (state) => (state.steps + 1) * TICK,

  tick(state) {
    if (state.outcome !== "playing") return;
    const { cells, body } = state;
    state.steps++;
    const turn = state.queue.shift();
    // The snake may have grown since the key was queued.
    if (turn && !reverses(state, state.heading, turn)) state.heading = turn;
    const ahead = neighbour(state, body.head, state.heading);
    const found = cells[ahead] ?? WALL;
    if (found & WALL || (found & SNAKE && ahead !== body.tail)) {
      state.outcome = "crashed";
      return;
    }
    if (found & FOOD && state.grows) state.free--;
    else {
      const tail = body.dropTail();
      cells[tail] = (cells[tail] ?? 0) & GRASS;
    }
    body.addHead(ahead);
    cells[ahead] = (found & GRASS) | SNAKE;
    if (found & FOOD) {
      state.score++;
      placeFood(state);
    }
  },

  isOver: (state) => state.outcome !== "playing",
};
