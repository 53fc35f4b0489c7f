/** Somebody who has pressed no key for this long is not in the middle of anything. */
const PAUSE = 600;
const LONGEST_HOLD = 1500;

/** Drops the rest of a burst of keys, when the screen has changed under the player's hands. */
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
