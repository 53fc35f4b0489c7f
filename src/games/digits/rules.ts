import { nextRandom, type Random, seedRandom } from "../../engine/random.ts";
import type { Rules } from "../../engine/rules.ts";

/** One more waiting digit than this ends the game. */
export const CAPACITY = 10;

export type Setup = Record<string, never>;

export interface State {
  readonly random: Random;
  line: number[];
  removed: number;
  guesses: number;
  /** Guesses that removed something. */
  hits: number;
  /** 1000 * 0.9^removed, kept by multiplying, since `Math.pow` may round differently from one engine to the next. */
  wait: number;
  nextArrival: number;
  lastGuess: { readonly digit: number; readonly removed: number } | undefined;
}

export const digitsRules: Rules<Setup, State, number> = {
  id: "digits",
  version: 1,

  start: (_setup, seed) => ({
    random: seedRandom(seed),
    line: [],
    removed: 0,
    guesses: 0,
    hits: 0,
    wait: 1000,
    nextArrival: 1000,
    lastGuess: undefined,
  }),

  move(state, digit) {
    const kept = state.line.filter((waiting) => waiting !== digit);
    const removed = state.line.length - kept.length;
    state.line = kept;
    state.guesses++;
    state.removed += removed;
    if (removed > 0) state.hits++;
    for (let count = 0; count < removed; count++) state.wait *= 0.9;
    state.lastGuess = { digit, removed };
    return true;
  },

  nextTick: (state) => state.nextArrival,

  tick(state) {
    state.line.push(nextRandom(state.random) % 10);
    state.nextArrival += Math.max(1, Math.round(state.wait));
  },

  isOver: (state) => state.line.length > CAPACITY,
};

/** The share of guesses that removed something, in whole percent. */
export function accuracy({ hits, guesses }: State): number {
  return guesses === 0 ? 0 : Math.round((100 * hits) / guesses);
}
