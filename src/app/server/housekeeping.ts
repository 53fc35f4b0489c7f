import { onAbort, sleep } from "../../base/abort.ts";
import { readFact, writeFact } from "../../db/facts.ts";
import { databaseSize } from "../../db/size.ts";
import type { Store } from "../../db/store.ts";
import { forgetAddresses } from "../../services/moderation/personal-data.ts";
import { forgetChallenges } from "../../services/people/upkeep.ts";
import { forgetGuests } from "../../services/player-directory.ts";

const ROUND_TIME = 500;
const PROBE_TIME = 10_000;
/** A server that has failed over may still be read, so only a write shows it. */
const POSTGRES_PROBE_TIME = 5000;
const MEASURE_GAP = 60_000;
const STALL_TIME = 8000;
const FORGET_GAP = 60 * 60_000;
const PROBE = "last probe";

/** A server's chores: it keeps checking that the database works, and forgets old guests. */
export class Housekeeping {
  /** In bytes, as last measured. */
  databaseSize = 0;
  /** Why the last round failed. */
  #trouble: unknown;
  #lastRound = performance.now();
  #probedAt = -Infinity;
  #measuredAt = -Infinity;
  #forgotAt = -Infinity;

  constructor(readonly store: Store) {}

  /** Whether the database can be read and written just now. */
  get healthy(): boolean {
    return !this.#trouble && !this.store.trouble && performance.now() - this.#lastRound < STALL_TIME;
  }

  /** Calls back when `healthy` changes, which it also does while a round hangs. */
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
      await sleep(ROUND_TIME, signal).catch(() => {});
    }
  }

  async #round(): Promise<void> {
    const { store } = this;
    const now = performance.now();
    await store.read((database) => readFact(database, PROBE));
    // A full disk only shows when something is written.
    if (now - this.#probedAt >= (store.isPostgres ? POSTGRES_PROBE_TIME : PROBE_TIME) || store.trouble) {
      this.#probedAt = now;
      await store.write((database) => writeFact(database, PROBE, String(Date.now())), [PROBE]);
    }
    if (now - this.#measuredAt >= MEASURE_GAP) {
      this.#measuredAt = now;
      this.databaseSize = await databaseSize(store);
    }
    if (now - this.#forgotAt >= FORGET_GAP) {
      this.#forgotAt = now;
      await forgetGuests(store);
      await forgetAddresses(store);
      await forgetChallenges(store);
    }
  }
}
