/** A pause of this many milliseconds ends a burst of keys. */
const PAUSE = 600;
const LONGEST_HOLD = 1500;

/** Drops the rest of a burst of keys when the screen changes without the player's asking. */
export class InputHold {
  #lastInput = -Infinity;
  #until = -Infinity;

  start(): void {
    this.#until = performance.now() + LONGEST_HOLD;
  }

  /** Notes an input, and returns whether to drop it. */
  drops(): boolean {
    const now = performance.now();
    if (now - this.#lastInput >= PAUSE) this.#until = -Infinity;
    this.#lastInput = now;
    return now < this.#until;
  }
}
