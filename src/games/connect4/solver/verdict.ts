import type { Board } from "../board.ts";
import { positionOf, SLICE, solverPool } from "./pool.ts";

/**
 * What each position of a game was worth to the one to move: 1 is a win, 0 a draw and -1 a loss. It is worked out from the
 * end backwards, since later positions are cheaper and tell much about earlier ones.
 */
export class Verdict {
  /** The last position comes first. */
  #known: readonly number[] = [];

  constructor(readonly game: Board) {}

  /** From 0 to 1. */
  get progress(): number {
    return this.#known.length / (this.game.played.length + 1);
  }

  /** Before that move, counted from 0. */
  outcomeAt(ply: number): number | undefined {
    return this.#known[this.game.played.length - ply];
  }

  /** What that move's maker could get before it and after it. */
  effectOf(ply: number): { readonly before: number; readonly after: number } | undefined {
    const before = this.outcomeAt(ply);
    return before === undefined ? undefined : { before, after: 0 - (this.outcomeAt(ply + 1) ?? 0) };
  }

  /** Goes on until all is known, or until one position has taken `patience` nodes. */
  async work(patience: number, signal: AbortSignal, progressed = (): void => {}): Promise<void> {
    for (let spent = 0; this.progress < 1 && spent < patience; ) {
      const known = await solverPool.run(
        "judge",
        { ...positionOf(this.game), known: this.#known, budget: SLICE },
        signal,
      );
      spent = known.length > this.#known.length ? 0 : spent + SLICE;
      this.#known = known;
      progressed();
    }
  }
}
