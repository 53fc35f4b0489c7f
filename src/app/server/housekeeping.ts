import { onAbort, sleepUpTo } from "../../base/abort.ts";
import { readClock } from "../../db/clock.ts";
import { compactIfDue } from "../../db/compact.ts";
import { databaseSize } from "../../db/size.ts";
import type { Store } from "../../db/store.ts";
import { forgetGuests } from "../../features/accounts/store/player-directory.ts";
import { forgetAddresses } from "../../features/moderation/store/personal-data.ts";
import { forgetChallenges } from "../../features/people/store/retention.ts";

/** Between two rounds, unless a query fails meanwhile. */
const REST_TIME = 5000;
/** The same while the database is failing. */
const RETRY_TIME = 500;
const MEASURE_INTERVAL = 60_000;
const STALL_TIME = 8000;
const CLEANUP_INTERVAL = 60 * 60_000;

/** A server's periodic jobs: the database health check, and the cleanup of old guests, addresses and challenges. */
export class Housekeeping {
  /** In bytes, as last measured. */
  databaseSize = 0;
  /** Why the last round failed. */
  #trouble: unknown;
  #stalled = false;
  #measuredAt = -Infinity;
  #forgotAt = -Infinity;

  constructor(readonly store: Store) {}

  /** Whether the database can be read and written just now. */
  get healthy(): boolean {
    return !this.#trouble && !this.store.trouble && !this.#stalled;
  }

  /** Runs until the signal aborts. `changed` is told when `healthy` changes, and `report` why the database starts to fail. */
  async run(signal: AbortSignal, changed: (healthy: boolean) => void, report: (error: unknown) => void): Promise<void> {
    let known = true;
    let rest = new AbortController();
    const tell = (): void => {
      if (known === this.healthy || signal.aborted) return;
      known = !known;
      changed(known);
    };
    onAbort(signal, () => rest.abort());
    this.store.failures.add(() => rest.abort(), signal);
    while (!signal.aborted) {
      const stall = setTimeout(() => {
        this.#stalled = true;
        tell();
      }, STALL_TIME);
      try {
        await this.#round();
        this.#trouble = undefined;
      } catch (error) {
        if (!this.#trouble) report(error);
        this.#trouble = error;
      }
      clearTimeout(stall);
      this.#stalled = false;
      tell();
      rest = new AbortController();
      await (this.healthy && !signal.aborted ? sleepUpTo(REST_TIME, rest.signal) : sleepUpTo(RETRY_TIME, signal));
      tell();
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
