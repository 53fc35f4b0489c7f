import { setMaxListeners } from "node:events";
import { Listeners } from "../../../base/listeners.ts";
import type { EventState } from "./state.ts";

/** What the games of a contest for scores follow, so that they run only while its time does. */
export class ContestClock {
  /** Whether the games must wait: the host has paused the contest, or the arcade's clock stands. */
  held = false;
  readonly changes = new Listeners();
  readonly #timeUp = new AbortController();
  /** An outage takes the arcade's clock back a little. That time has been played, so the games wait it out. */
  #leastLeft = Infinity;

  constructor() {
    setMaxListeners(0, this.#timeUp.signal);
  }

  /** Aborts when the time is up, or the host ends the contest. */
  get timeUp(): AbortSignal {
    return this.#timeUp.signal;
  }

  /** Without a state, the contest is gone. */
  follow(state: EventState | undefined): void {
    const left = !state || state.event.status === "over" ? 0 : (state.timeLeft ?? Infinity);
    const held = left === 0 || left > this.#leastLeft || state?.event.status !== "running" || !state.clock.running;
    this.#leastLeft = Math.min(left, this.#leastLeft);
    if (left === 0) this.#timeUp.abort();
    if (held === this.held) return;
    this.held = held;
    this.changes.emit();
  }
}
