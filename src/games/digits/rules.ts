import type { Random } from "../../game/api.ts";

/** One more waiting digit than this ends the game. */
export const CAPACITY = 10;

export interface State {
  line: number[];
  /** How many digits the line holds. */
  places: number;
  removed: number;
  guesses: number;
  /** Guesses that removed something. */
  hits: number;
  /** 1000 * 0.9^removed, kept by multiplying, since `Math.pow` may round differently from one engine to the next. */
  wait: number;
  lastGuess: { readonly digit: number; readonly removed: number } | undefined;
}

export function start(): State {
  return { line: [], places: CAPACITY, removed: 0, guesses: 0, hits: 0, wait: 1000, lastGuess: undefined };
}

/** Counts a guess, and returns how many copies it removed. */
export function clear(state: State, digit: number): number {
  const kept = state.line.filter((waiting) => waiting !== digit);
  const removed = state.line.length - kept.length;
  state.line = kept;
  state.guesses++;
  state.removed += removed;
  if (removed > 0) state.hits++;
  state.lastGuess = { digit, removed };
  return removed;
}

export function guess(state: State, digit: number): void {
  for (let removed = clear(state, digit); removed > 0; removed--) state.wait *= 0.9;
}

export function addDigit(state: State, random: Random): void {
  state.line.push(random.int(10));
}

/** The share of guesses that removed something, in whole percent. */
export function accuracy({ hits, guesses }: State): number {
  return guesses === 0 ? 0 : Math.round((100 * hits) / guesses);
}
