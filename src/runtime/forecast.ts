import type { Instance } from "./instance.ts";
import type { WallClock } from "./wall-clock.ts";

/**
 * A match as it will be a moment from now, unless a move comes first. A player who is shown that, a round trip ahead,
 * answers the very state that their key finds. It works on a copy, so the game and its replay are not touched.
 */
export class Forecast<State, Move> {
  #copy: Instance<State, Move> | undefined;
  /** How many moves the copy knows of. */
  #moves = 0;
  /** The time of the tick that would end the game. It is not shown, since a move that averts it may be on its way. */
  #end = Infinity;

  constructor(readonly clock: WallClock<State, Move>) {}

  get instance(): Instance<State, Move> {
    return this.#copy ?? this.clock.match.instance;
  }

  /** Looks `lead` milliseconds ahead, and returns how long it is until that would show more. */
  advance(lead: number): number {
    const { match, running, time } = this.clock;
    if (!running || lead === 0) this.#copy = undefined;
    else if (!this.#copy || this.#moves !== match.entries.length) {
      this.#copy = match.instance.fork();
      this.#moves = match.entries.length;
      this.#end = Infinity;
    }
    while (this.#copy) {
      const due = this.#copy.status.nextTick;
      if (due >= this.#end) break;
      if (due > time + lead) return due - time - lead;
      this.#copy.apply(due);
      if (!this.#copy.status.result) continue;
      this.#end = due;
      this.#copy = match.instance.fork();
    }
    return Infinity;
  }
}
