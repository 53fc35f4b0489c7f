import { copyRandom, nextRandom, type RandomState, seedRandom } from "../../../game/random.ts";
import type { Rules } from "../../../runtime/definition.ts";
import { Body } from "../body.ts";
import {
  copySnake,
  type Field,
  FOOD,
  GRASS,
  type Heading,
  neighbour,
  queueTurn,
  SNAKE,
  type Snake,
  takeTurn,
  terrainOf,
  WALL,
} from "../field.ts";
import { parseBoard } from "../formats/board.ts";

export const TICK = 100;

export const DEFAULT_BOARD =
  "B10x20|W20|W1G18W1|W1G1S1E15G1W1|W1G1E16G1W1|W1G1E16G1W1|W1G1E16G1W1|W1G1E16G1W1|W1G1E16G1W1|W1G18W1|W20";

export interface Setup {
  readonly board: string;
  readonly grows: boolean;
}

export interface State extends Field, Snake {
  readonly grows: boolean;
  readonly random: RandomState;
  food: number;
  /** How many cells are neither wall nor snake. */
  free: number;
  score: number;
  steps: number;
  outcome: "playing" | "crashed" | "won";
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

export function firstState({ board, grows }: Setup, seed: number): State {
  const { width, height, tiles } = parseBoard(board);
  const cells = Uint8Array.from(tiles, (tile) => (tile === "S" ? SNAKE : terrainOf(tile)));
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
}

export const classicRules = {
  id: "snake",
  version: 1,
  seats: 1,

  start: (_random, { options, seed }) => firstState(options, seed),

  move: queueTurn,

  interval: () => TICK,

  tick(state) {
    if (state.outcome !== "playing") return;
    const { cells, body } = state;
    state.steps++;
    takeTurn(state);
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

  result: (state) => (state.outcome === "playing" ? undefined : {}),
  score: (state) => state.score,

  copy: (state) => ({ ...copySnake(state), cells: state.cells.slice(), random: copyRandom(state.random) }),
} satisfies Rules<State, Heading, Setup>;
