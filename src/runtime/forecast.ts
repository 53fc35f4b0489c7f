import type { Room } from "./game-loop.ts";

/**
 * A room's game as it will be a moment from now, unless a move comes first. A player who is shown that, a round trip ahead,
 * answers the very state that their key finds. It works on a copy, so the game and its replay are not touched.
 */
export class Forecast<Setup, State, Move> {
  #state: State | undefined;
  /** How many moves the copy knows of. */
  #moves = 0;
  /** The time of the tick that would end the game. It is not shown, since a move that averts it may be on its way. */
  #end = Infinity;

  constructor(readonly room: Room<Setup, State, Move>) {}

  get state(): State {
    return this.#state ?? this.room.state;
  }

  /** Looks `lead` milliseconds ahead, and returns how long it is until that would show more. */
  advance(lead: number): number {
    const { rules, state, running, time, replay } = this.room;
    if (!rules.copy || !running || lead === 0) {
      this.#state = undefined;
      return Infinity;
    }
    if (!this.#state || this.#moves !== replay.moves.length) {
      this.#state = rules.copy(state);
      this.#moves = replay.moves.length;
      this.#end = Infinity;
    }
    for (;;) {
      const due = rules.nextTick(this.#state);
      if (due >= this.#end) return Infinity;
      if (due > time + lead) return due - time - lead;
      rules.tick(this.#state);
      if (!rules.isOver(this.#state)) continue;
      this.#end = due;
      this.#state = rules.copy(state);
    }
  }
}
