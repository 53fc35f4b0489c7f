import { nextRandom, type RandomState, seedRandom } from "../../../game/random.ts";
import type { Rules } from "../../../runtime/definition.ts";
import { Body } from "../body.ts";
import {
  distance,
  type Field,
  FOOD,
  HEADINGS,
  type Heading,
  neighbour,
  OPPOSITE,
  queueTurn,
  SNAKE,
  type Snake,
  takeTurn,
  WALL,
} from "../field.ts";

export const WIDTH = 62;
export const HEIGHT = 44;
export const SEATS = 8;
export const TICK = 100;
export const KILL_POINTS = 5;
export const GROWTH = 2;
const FIRST_LENGTH = 5;
const FOODS = 14;
const KEPT_CRASHES = 16;
/** In steps: how long a snake stays away, then lies still, and then cannot be hurt. */
const [AWAY, STILL, PROTECTED] = [12, 10, 20];

export interface Setup {
  readonly seconds: number;
}

export interface Racer extends Snake {
  growing: number;
  /** The step on which it first moves. */
  readonly starts: number;
  /** Until it is solid, it passes through others, and they through it. */
  solid: boolean;
}

export interface Contender {
  vacant: boolean;
  snake: Racer | undefined;
  /** While it has no snake, the step on which it gets one. */
  returns: number;
  score: number;
}

/** It decides nothing, and is only there to be shown. */
export interface Crash {
  readonly step: number;
  /** Where the head was. */
  readonly cell: number;
  readonly seat: number;
  /** The seat of the snake that it met, which may be itself. A wall has none. */
  readonly other?: number;
  readonly headOn: boolean;
}

export interface State extends Field {
  readonly seats: readonly Contender[];
  /** For each cell, 1 more than the seat whose solid snake is there, or 0. */
  readonly owners: Uint8Array;
  readonly foods: number[];
  /** The cells that the last step changed. */
  readonly changed: number[];
  /** The latest few, oldest first. */
  readonly crashes: Crash[];
  readonly random: RandomState;
  readonly lastStep: number;
  steps: number;
}

function setOwner(state: State, cell: number, owner: number): void {
  state.owners[cell] = owner;
  state.cells[cell] = ((state.cells[cell] ?? 0) & ~SNAKE) | (owner ? SNAKE : 0);
}

function addFood(state: State, cell: number): void {
  if (state.cells[cell] !== 0) return;
  state.cells[cell] = FOOD;
  state.foods.push(cell);
  state.changed.push(cell);
}

/** Of some random places, the one that is furthest from the others. It faces the middle. */
function spawn(state: State, seat: Contender): void {
  const x = (): number => 8 + (nextRandom(state.random) % (WIDTH - 16));
  const y = (): number => 6 + (nextRandom(state.random) % (HEIGHT - 12));
  const room = (cell: number): number =>
    Math.min(99, ...state.seats.map(({ snake }) => (snake ? distance(state, cell, snake.body.head) : 99)));
  const head = Array.from({ length: 6 }, () => y() * WIDTH + x()).reduce((best, cell) =>
    room(cell) > room(best) ? cell : best,
  );
  const [heading, step] = head % WIDTH < WIDTH / 2 ? (["R", 1] as const) : (["L", -1] as const);
  const body = new Body(head - step * (FIRST_LENGTH - 1));
  while (body.length < FIRST_LENGTH) body.addHead(body.head + step);
  seat.snake = { body, heading, queue: [], growing: 0, starts: state.steps + STILL, solid: false };
  state.changed.push(...body.toArray());
}

/** A snake that cannot be hurt turns by itself at a wall. */
function aim(state: State, snake: Racer): number {
  takeTurn(snake);
  const ahead = neighbour(state, snake.body.head, snake.heading);
  if (snake.solid || !((state.cells[ahead] ?? 0) & WALL)) return ahead;
  const open = (heading: Heading): boolean => !((state.cells[neighbour(state, snake.body.head, heading)] ?? 0) & WALL);
  snake.heading = HEADINGS.find((heading) => heading !== OPPOSITE[snake.heading] && open(heading)) ?? snake.heading;
  return neighbour(state, snake.body.head, snake.heading);
}

function kill(state: State, seat: Contender): void {
  for (const [offset, cell] of seat.snake?.body.toArray().entries() ?? []) {
    if (seat.snake?.solid) setOwner(state, cell, 0);
    if (offset % 3 === 1) addFood(state, cell);
    state.changed.push(cell);
  }
  seat.snake = undefined;
  seat.returns = state.steps + AWAY;
}

/** The seat of a solid snake that is about to enter the same cell, or -1. */
function rivalFor(seats: readonly Contender[], aheads: readonly number[], seat: number): number {
  for (let other = 0; other < aheads.length; other++)
    if (aheads[other] === aheads[seat] && other !== seat && seats[other]?.snake?.solid) return other;
  return -1;
}

function recordCrash({ seats, owners, crashes, steps }: State, aheads: readonly number[], seat: number): void {
  const snake = seats[seat]?.snake;
  const owner = (owners[aheads[seat] ?? 0] ?? 0) - 1;
  const met = owner < 0 ? rivalFor(seats, aheads, seat) : owner;
  const other = met < 0 ? undefined : met;
  crashes.push({ step: steps, cell: snake?.body.head ?? 0, seat, other, headOn: owner < 0 && met >= 0 });
  if (crashes.length > KEPT_CRASHES) crashes.shift();
}

/** Food goes only once all have moved, so two that reach it together both have it. */
function clearEaten({ seats, cells, foods, steps }: State, dead: readonly Contender[]): void {
  for (const seat of seats) {
    if (!seat.snake || steps < seat.snake.starts || dead.includes(seat)) continue;
    const { head } = seat.snake.body;
    if (!((cells[head] ?? 0) & FOOD)) continue;
    cells[head] = (cells[head] ?? 0) & ~FOOD;
    foods.splice(foods.indexOf(head), 1);
  }
}

/**
 * All snakes move at once. Each stage is finished for all of them before the next begins, and none looks at what it has
 * itself changed, so the order of the seats decides nothing.
 */
function moveAll(state: State): void {
  const { seats, cells, owners, changed } = state;
  const aheads: number[] = [];
  for (const { snake } of seats) aheads.push(snake && state.steps >= snake.starts ? aim(state, snake) : -1);
  for (let seat = 0; seat < seats.length; seat++) {
    const snake = seats[seat]?.snake;
    if (!snake || aheads[seat] === -1) continue;
    if (snake.growing > 0) snake.growing--;
    else {
      const tail = snake.body.dropTail();
      if (snake.solid) setOwner(state, tail, 0);
      changed.push(tail);
    }
  }
  const dead: Contender[] = [];
  for (let index = 0; index < seats.length; index++) {
    const seat = seats[index];
    const ahead = aheads[index] ?? 0;
    if (!seat?.snake?.solid) continue;
    const owner = owners[ahead] ?? 0;
    const killer = owner > 0 ? seats[owner - 1] : undefined;
    if (killer && killer !== seat) killer.score += KILL_POINTS;
    if (!((cells[ahead] ?? 0) & (WALL | SNAKE)) && rivalFor(seats, aheads, index) < 0) continue;
    dead.push(seat);
    recordCrash(state, aheads, index);
  }
  let eaten = false;
  for (let index = 0; index < seats.length; index++) {
    const seat = seats[index];
    const ahead = aheads[index] ?? -1;
    if (!seat?.snake || ahead === -1 || (dead.length > 0 && dead.includes(seat))) continue;
    const { snake } = seat;
    snake.body.addHead(ahead);
    changed.push(ahead);
    if (snake.solid) setOwner(state, ahead, index + 1);
    if (!((cells[ahead] ?? 0) & FOOD)) continue;
    seat.score++;
    snake.growing += GROWTH;
    eaten = true;
  }
  if (eaten) clearEaten(state, dead);
  for (const seat of dead) if (seat.snake) for (const cell of seat.snake.body.toArray()) setOwner(state, cell, 0);
  for (const seat of dead) kill(state, seat);
}

function isDue({ steps }: State, snake: Racer | undefined): snake is Racer {
  return !!snake && !snake.solid && steps >= snake.starts + PROTECTED;
}

/** Protection lasts until a snake lies across no other, nor itself. */
function harden(state: State): void {
  if (!state.seats.some(({ snake }) => isDue(state, snake))) return;
  const soft: number[] = [];
  for (const { snake } of state.seats) if (snake && !snake.solid) soft.push(...snake.body.toArray());
  const alone = (cell: number): boolean => state.owners[cell] === 0 && soft.indexOf(cell) === soft.lastIndexOf(cell);
  for (const [seat, { snake }] of state.seats.entries()) {
    if (!isDue(state, snake) || !snake.body.toArray().every(alone)) continue;
    snake.solid = true;
    for (const cell of snake.body.toArray()) setOwner(state, cell, seat + 1);
    state.changed.push(...snake.body.toArray());
  }
}

function restock(state: State): void {
  for (let missing = FOODS - state.foods.length; missing > 0; missing--)
    addFood(state, nextRandom(state.random) % state.cells.length);
  for (const seat of state.seats) if (!seat.snake && !seat.vacant && state.steps >= seat.returns) spawn(state, seat);
}

export const arenaRules = {
  id: "snake-arena",
  version: 2,
  seats: [0, SEATS],

  start(_random, { seats: count, options, seed }) {
    const cells = new Uint8Array(WIDTH * HEIGHT).fill(WALL);
    for (let y = 1; y < HEIGHT - 1; y++) cells.fill(0, y * WIDTH + 1, (y + 1) * WIDTH - 1);
    const state: State = {
      width: WIDTH,
      height: HEIGHT,
      cells,
      owners: new Uint8Array(cells.length),
      seats: Array.from({ length: count }, () => ({ vacant: true, snake: undefined, returns: 0, score: 0 })),
      foods: [],
      changed: [],
      crashes: [],
      random: seedRandom(seed),
      lastStep: (1000 * options.seconds) / TICK,
      steps: 0,
    };
    restock(state);
    return state;
  },

  join(state, index) {
    const seat = state.seats[index] as Contender;
    seat.vacant = false;
    spawn(state, seat);
  },

  leave(state, index) {
    const seat = state.seats[index] as Contender;
    kill(state, seat);
    seat.vacant = true;
    seat.score = 0;
  },

  move(state, heading, _random, seat) {
    const snake = state.seats[seat]?.snake;
    return !!snake && queueTurn(snake, heading);
  },

  interval: () => TICK,

  tick(state) {
    state.steps++;
    state.changed.length = 0;
    moveAll(state);
    harden(state);
    restock(state);
  },

  result: (state) => (state.steps >= state.lastStep ? { ending: "time" } : undefined),
  score: (state, seat) => state.seats[seat]?.score ?? 0,
} satisfies Rules<State, Heading, Setup>;

/** The seats that are not vacant, from the highest score down. */
export function rankingOf({ seats }: State): number[] {
  return [...seats.keys()]
    .filter((seat) => !seats[seat]?.vacant)
    .sort((a, b) => (seats[b]?.score ?? 0) - (seats[a]?.score ?? 0));
}
