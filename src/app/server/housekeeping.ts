import { sleep } from "../../base/abort.ts";
import { readFact, writeFact } from "../../db/facts.ts";
import type { Store } from "../../db/store.ts";
import { forgetGuests } from "../../services/roster.ts";

const ROUND_TIME = 500;
const PROBE_TIME = 10_000;
const STALL_TIME = 8000;
const FORGET_GAP = 60 * 60_000;
const PROBE = "last probe";

/** A server's chores: it keeps checking that the database works, and forgets old guests. */
export class Housekeeping {
  /** Why the last round failed. */
  #trouble: unknown;
  #lastRound = performance.now();
  #probedAt = -Infinity;
  #forgotAt = -Infinity;

  constructor(readonly store: Store) {}

  /** Whether the database can be read and written just now. */
  get healthy(): boolean {
    return !this.#trouble && !this.store.trouble && performance.now() - this.#lastRound < STALL_TIME;
  }

  /** Runs until the signal aborts. `report` is told when the database starts to fail. */
  async run(signal: AbortSignal, report: (error: unknown) => void): Promise<void> {
    while (!signal.aborted) {
      try {
        await this.#round();
        this.#trouble = undefined;
      } catch (error) {
        if (!this.#trouble) report(error);
        this.#trouble = error;
      }
      this.#lastRound = performance.now();
      await sleep(ROUND_TIME, signal).catch(() => {});
    }
  }

  async #round(): Promise<void> {
    const { store } = this;
    const now = performance.now();
    await store.read((database) => readFact(database, PROBE));
    // A full disk only shows when something is written.
    if (now - this.#probedAt >= PROBE_TIME || store.trouble) {
      this.#probedAt = now;
      await store.write((database) => writeFact(database, PROBE, String(Date.now())));
    }
    if (now - this.#forgotAt >= FORGET_GAP) {
      this.#forgotAt = now;
      await forgetGuests(store);
    }
  }
}
