import type { Random } from "../../api/game.ts";

/** One more waiting digit than this ends the game. */
export const CAPACITY = 10;

export interface State {
  line: number[];
  removed: number;
  guesses: number;
  /** Guesses that removed something. */
  hits: number;
  /** 1000 * 0.9^removed, kept by multiplying, since `Math.pow` may round differently from one engine to the next. */
  wait: number;
  lastGuess: { readonly digit: number; readonly removed: number } | undefined;
}

export function start(): State {
  return { line: [], removed: 0, guesses: 0, hits: 0, wait: 1000, lastGuess: undefined };
}

export function guess(state: State, digit: number): void {
  const kept = state.line.filter((waiting) => waiting !== digit);
  const removed = state.line.length - kept.length;
  state.line = kept;
  state.guesses++;
  state.removed += removed;
  if (removed > 0) state.hits++;
  for (let count = 0; count < removed; count++) state.wait *= 0.9;
  state.lastGuess = { digit, removed };
}

export function addDigit(state: State, random: Random): void {
  state.line.push(random.int(10));
}

/** The share of guesses that removed something, in whole percent. */
export function accuracy({ hits, guesses }: State): number {
  return guesses === 0 ? 0 : Math.round((100 * hits) / guesses);
}
