import { clamp } from "../../../base/numbers.ts";
import type { Random } from "../../../game/api.ts";
import type { Rules } from "../../../runtime/definition.ts";
import type { Step } from "../rules.ts";
import { digStretch, EMPTY, HEART, LANES, SPIKE, WORTH } from "./course.ts";

export const TICK = 100;
export const LIVES = 3;
/** How many rows everybody sees below their own, whatever the size of their window. */
export const SIGHT = 9;
/** Depth is kept in this many parts to a row. */
export const ROW = 1000;
/** After a hit, spikes do no harm for this many rows. */
const SHIELD = 4;
/** In ticks. */
export const RACE_STEPS = 1200;

export interface Faller {
  x: number;
  score: number;
  lives: number;
  /** The lanes that it has been in on this row. It can change lanes once a row. */
  visited: readonly number[];
  /** A step that waits for the next row, as -1, 0 or 1. */
  waiting: number;
  /** The row on which it was last hit. */
  hitAt: number;
}

export interface State {
  readonly fallers: readonly Faller[];
  /** From the fallers' row down. All fall together, and each has coins of their own. */
  rows: readonly string[];
  steps: number;
  depth: number;
  /** How many stretches have been dug, and where the main trail goes on. */
  level: number;
  lane: number;
}

/** In parts of a row for each tick: two and a half rows a second at first, five after a minute, and at most ten. */
export function speedAt(steps: number): number {
  return Math.min(ROW, 250 + Math.floor((5 * steps) / 12));
}

export function rowOf({ depth }: State): number {
  return Math.floor(depth / ROW);
}

export function isFalling({ lives }: Faller): boolean {
  return lives > 0;
}

export function isShielded(state: State, { hitAt }: Faller): boolean {
  return rowOf(state) - hitAt <= SHIELD;
}

function enter(state: State, faller: Faller, x: number): void {
  const thing = state.rows[0]?.[x] ?? EMPTY;
  faller.x = x;
  faller.visited = [...faller.visited, x];
  faller.score += WORTH[thing] ?? 0;
  if (thing === HEART) faller.lives = Math.min(LIVES, faller.lives + 1);
  if (thing !== SPIKE || isShielded(state, faller)) return;
  faller.lives--;
  faller.hitAt = rowOf(state);
}

/** Spikes hurt only from above. A step into their side waits until they have passed. */
function steer(state: State, faller: Faller): void {
  const x = clamp(faller.x + faller.waiting, 0, LANES - 1);
  if (x === faller.x) faller.waiting = 0;
  else if (faller.visited.length === 1 && state.rows[0]?.[x] !== SPIKE) {
    faller.waiting = 0;
    enter(state, faller, x);
  }
}

function dig(state: State, random: Random): void {
  if (state.rows.length > SIGHT + 2) return;
  const { rows, lane } = digStretch(random, state.level++, state.lane);
  state.rows = [...state.rows, ...rows];
  state.lane = lane;
}

export const rushRules = {
  id: "coinfall-rush",
  version: 1,
  seats: 1,

  start(random, { seats }): State {
    const lane = LANES >> 1;
    const fallers = Array.from({ length: seats }, () => ({
      x: lane,
      score: 0,
      lives: LIVES,
      visited: [lane],
      waiting: 0,
      hitAt: -SHIELD - 1,
    }));
    const state = { fallers, rows: Array(3).fill(EMPTY.repeat(LANES)), steps: 0, depth: 0, level: 0, lane };
    dig(state, random);
    return state;
  },

  move(state, step, _random, seat) {
    const faller = state.fallers[seat];
    if (!faller || !isFalling(faller)) return "You are out";
    faller.waiting = Math.sign(faller.waiting + (step === "L" ? -1 : 1));
    steer(state, faller);
    return true;
  },

  interval: () => TICK,

  tick(state, random) {
    const before = rowOf(state);
    state.depth += speedAt(state.steps++);
    if (rowOf(state) === before) return;
    state.rows = state.rows.slice(1);
    dig(state, random);
    for (const faller of state.fallers.filter(isFalling)) {
      faller.visited = [];
      enter(state, faller, faller.x);
      if (isFalling(faller)) steer(state, faller);
    }
  },

  /** A race also ends after two minutes, or once nobody can catch up with the last one falling. */
  result({ fallers, steps }) {
    const [last, another] = fallers.filter(isFalling);
    if (fallers.length === 1) return last ? undefined : {};
    const decided = !last || (!another && fallers.every((other) => other === last || other.score < last.score));
    return decided || steps >= RACE_STEPS ? { reason: "the best score" } : undefined;
  },

  score: ({ fallers }, seat) => fallers[seat]?.score ?? 0,
  copy: (state) => ({ ...state, fallers: state.fallers.map((faller) => ({ ...faller })) }),
} satisfies Rules<State, Step, unknown>;
