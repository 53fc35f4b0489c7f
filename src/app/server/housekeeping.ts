import { onAbort, sleepUpTo } from "../../base/abort.ts";
import { readClock } from "../../db/clock.ts";
import { compactIfDue } from "../../db/compact.ts";
import { databaseSize } from "../../db/size.ts";
import type { Store } from "../../db/store.ts";
import { forgetGuests } from "../../features/accounts/store/player-directory.ts";
import { forgetAddresses } from "../../features/moderation/store/personal-data.ts";
import { forgetChallenges } from "../../features/people/store/retention.ts";

const ROUND_TIME = 500;
const MEASURE_INTERVAL = 60_000;
const STALL_TIME = 8000;
const CLEANUP_INTERVAL = 60 * 60_000;

/** A server's periodic jobs: the database health check, and the cleanup of old guests, addresses and challenges. */
export class Housekeeping {
  /** In bytes, as last measured. */
  databaseSize = 0;
  /** Why the last round failed. */
  #trouble: unknown;
  #lastRound = performance.now();
  #measuredAt = -Infinity;
  #forgotAt = -Infinity;

  constructor(readonly store: Store) {}

  /** Whether the database can be read and written just now. */
  get healthy(): boolean {
    return !this.#trouble && !this.store.trouble && performance.now() - this.#lastRound < STALL_TIME;
  }

  /** Calls back when `healthy` changes. This has its own timer, because a round may hang. */
  watch(changed: (healthy: boolean) => void, signal: AbortSignal): void {
    let known = true;
    const timer = setInterval(() => {
      if (known === this.healthy) return;
      known = !known;
      changed(known);
    }, ROUND_TIME);
    onAbort(signal, () => clearInterval(timer));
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
      await sleepUpTo(ROUND_TIME, signal);
    }
  }

  async #round(): Promise<void> {
    const { store } = this;
    const now = performance.now();
    await store.read(readClock);
    // Only a write can show that writes work again.
    if (store.trouble) await store.clock.renew();
    if (now - this.#measuredAt >= MEASURE_INTERVAL) {
      this.#measuredAt = now;
      this.databaseSize = await databaseSize(store);
    }
    if (now - this.#forgotAt >= CLEANUP_INTERVAL) {
      this.#forgotAt = now;
      await forgetGuests(store);
      await forgetAddresses(store);
      await forgetChallenges(store);
      await compactIfDue(store);
    }
  }
}
