import { randomUUID } from "node:crypto";
import { setMaxListeners } from "node:events";
import { vi } from "vitest";
import { eventually } from "./commands.ts";

/** A Tuesday, far from midnight. */
const START = new Date("2030-01-01T12:00:00Z");
/** Between two tries of `eventually`, which rests a fifth of this. So a worker or a socket has time to answer. */
const WAITING_STEP = 50;
const SHORTEST_STEP = 50;
const MOST_STEPS = 25;
const LONGEST_UNNOTICED_STEP = 400;

const nextTurn = () => new Promise((resolve) => setImmediate(resolve));

/**
 * The time of this process, which passes only when the test says so or waits for something. It stands still while a
 * database is at work, so a slow machine plays the same game as a fast one.
 */
export class Clock {
  /** A wait for each store, which is not counted as a query, so that two who wait do not keep each other waiting. */
  #stores = new Map();
  /** Counts queries and messages. */
  #started = 0;
  #unfinished = 0;

  start() {
    const toFake = ["setTimeout", "clearTimeout", "setInterval", "clearInterval", "Date", "performance"];
    vi.useFakeTimers({ now: START, toFake });
  }

  stop() {
    this.#stores.clear();
    vi.useRealTimers();
  }

  /** Makes time wait for this store's queries. */
  follow(store) {
    const read = store.read.bind(store);
    this.#stores.set(store, () => read(store.isPostgres ? ping : takeTurn));
    for (const name of ["read", "snapshot", "write"]) {
      const method = store[name].bind(store);
      store[name] = (...args) => {
        this.#started++;
        this.#unfinished++;
        return method(...args).finally(() => this.#unfinished--);
      };
    }
    if (!store.isPostgres) return;
    const publish = store.bus.publish.bind(store.bus);
    store.bus.publish = (...args) => {
      this.#started++;
      publish(...args);
    };
  }

  forget(store) {
    this.#stores.delete(store);
  }

  /** Sets the date. No timer fires for it. */
  set(date) {
    vi.setSystemTime(new Date(date));
  }

  /**
   * Lets all happen that needs no time to pass: keys are read, queries answered, PostgreSQL's notifications heard and
   * frames drawn. Other threads' work, such as packing a replay, is not seen from here, so wait for its result with `until`.
   */
  async settle() {
    for (let expected = -1; this.#unfinished > 0 || this.#started !== expected; ) {
      expected = this.#started;
      // A query waits its turn behind those of SQLite's bus, which cannot be counted from here.
      await Promise.allSettled([...this.#stores.values()].map((catchUp) => catchUp()));
      await flushNotifications([...this.#stores.keys()].filter((store) => store.isPostgres).map(({ bus }) => bus));
      for (let turn = 0; turn < 3; turn++) await nextTurn();
    }
  }

  /** Lets that many milliseconds pass, in steps between which the databases catch up. */
  async advance(milliseconds) {
    const step = Math.max(SHORTEST_STEP, Math.ceil(milliseconds / MOST_STEPS));
    await this.#lengthenLeases(step);
    for (let left = milliseconds; left > 0; left -= step) {
      await vi.advanceTimersByTimeAsync(Math.min(step, left));
      await this.settle();
    }
    await this.#lengthenLeases(0);
  }

  /**
   * As `advance`, for minutes or hours in which nobody plays. A loop that awaits its own timer, such as the polling of
   * SQLite's bus, goes round only once in each step.
   */
  async leap(milliseconds) {
    await this.#lengthenLeases(milliseconds / MOST_STEPS);
    for (let step = 0; step < MOST_STEPS; step++) {
      vi.advanceTimersByTime(milliseconds / MOST_STEPS);
      await this.settle();
    }
    await this.#lengthenLeases(0);
  }

  /** As after SIGSTOP and SIGCONT: that much time passes, and no query is answered in it. */
  async freeze(milliseconds) {
    await this.settle();
    vi.advanceTimersByTime(milliseconds);
    await this.settle();
  }

  /** The databases may answer nothing during a step, which the arcade's clock would take for an outage. */
  async #lengthenLeases(step) {
    const leeway = step > LONGEST_UNNOTICED_STEP ? 2 * step : 0;
    for (const { clock } of this.#stores.keys()) {
      if (clock.leeway === leeway) continue;
      clock.leeway = leeway;
      clock.renew().catch(() => {});
    }
    await this.settle();
  }

  /** `eventually`, with time passing meanwhile. */
  until(check, describe = () => String(check), patience = undefined) {
    const step = async () => {
      await this.settle();
      const result = await check();
      if (!result) await vi.advanceTimersByTimeAsync(WAITING_STEP);
      return result;
    };
    return eventually(step, describe, patience);
  }
}

/**
 * Two round trips on each node's listening connection, by following a topic and leaving it. The first goes behind the
 * messages that the node has yet to send. PostgreSQL answers the second only after the notifications that it owes.
 */
async function flushNotifications(buses) {
  if (buses.length === 0) return;
  const answered = () => Promise.allSettled(buses.map((bus) => bus.ready()));
  const following = new AbortController();
  setMaxListeners(0, following.signal);
  await answered();
  const marker = randomUUID();
  for (const bus of buses) bus.subscribe(marker, () => {}, following.signal);
  await answered();
  following.abort();
  await answered();
}

function ping(database) {
  return database.selectNoFrom((query) => query.lit(1).as("one")).execute();
}

/** SQLite's only connection is lent in the order of asking. */
function takeTurn(database) {
  return database.connection().execute(async () => {});
}
