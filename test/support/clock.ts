import pLimit from "p-limit";
import { vi } from "vitest";
import { eventually } from "./commands.ts";
import { WorkInFlight } from "./work-in-flight.ts";

/** A Tuesday, far from midnight. */
const START = new Date("2030-01-01T12:00:00Z");
/** Between two tries of `eventually`, which rests a fifth of this. So a socket or another process has time to answer. */
const WAITING_STEP = 50;
/** A wait of more steps than this is for the clock, so it then takes several between two rests. */
const SLOW_STEPS = 20;
const QUICK_STEPS = 10;
const LEAP_STEPS = 25;

/**
 * The time of this process, which passes only when the test says so or waits for something. It stands still while any
 * work is in flight, so a slow machine plays the same game as a fast one.
 */
export class Clock {
  #stores = new Set();
  /** The clock of @sinonjs/fake-timers. Vitest's own functions cannot fire a single timer. */
  #timers;
  #work;
  /** Several may wait at once, and only one at a time moves the clock. */
  #inTurn;

  start() {
    const toFake = ["setTimeout", "clearTimeout", "setInterval", "clearInterval", "Date", "performance"];
    vi.useFakeTimers({ now: START, toFake });
    this.#timers = setTimeout.clock;
    // As in Node, a timeout takes at least a millisecond. Otherwise a loop of them would keep the time from passing.
    const schedule = this.#timers.setTimeout;
    this.#timers.setTimeout = (callback, delay, ...args) => schedule(callback, Math.max(delay || 0, 1), ...args);
    this.#work = new WorkInFlight();
    this.#inTurn = pLimit(1);
  }

  stop() {
    this.#stores.clear();
    this.#work.stop();
    vi.useRealTimers();
  }

  /** Keeps this store's lease from running out in a leap. */
  follow(store) {
    this.#stores.add(store);
  }

  forget(store) {
    this.#stores.delete(store);
  }

  /** Sets the date. No timer fires for it. */
  set(date) {
    vi.setSystemTime(new Date(date));
  }

  /** Lets all happen that needs no time to pass: keys are read, queries answered, jobs done and frames drawn. */
  settle() {
    return this.#work.finished();
  }

  /** Lets that many milliseconds pass. Each timer fires only when all earlier work is done. */
  advance(milliseconds) {
    return this.#inTurn(async () => {
      const timers = this.#timers;
      const end = timers.now + milliseconds;
      const isDue = () => Object.values(timers.timers ?? {}).some(({ callAt }) => callAt <= end);
      for (await this.settle(); isDue(); await this.settle()) timers.next();
      timers.tick(end - timers.now);
    });
  }

  /**
   * For minutes or hours in which nobody plays. Work is done only between a few long steps, so a loop that awaits its own
   * timer, such as the server's housekeeping, goes round once in each.
   */
  async leap(milliseconds) {
    const step = milliseconds / LEAP_STEPS;
    // The arcade's clock would take each step for an outage.
    await this.#lengthenLeases(2 * step);
    for (let count = 0; count < LEAP_STEPS; count++) await this.freeze(step);
    await this.#lengthenLeases(0);
  }

  /** As after SIGSTOP and SIGCONT: that much time passes, and no query is answered in it. */
  freeze(milliseconds) {
    return this.#inTurn(async () => {
      await this.settle();
      this.#timers.tick(milliseconds);
      await this.settle();
    });
  }

  async #lengthenLeases(leeway) {
    for (const { clock } of this.#stores) clock.leeway = leeway;
    // A test may have made its database fail.
    await Promise.allSettled(Array.from(this.#stores, ({ clock }) => clock.renew()));
  }

  /** `eventually`, with time passing meanwhile. */
  until(check, describe = () => String(check), patience = undefined) {
    let steps = 0;
    const step = async () => {
      do {
        await this.settle();
        const result = await check();
        if (result) return result;
        await this.advance(WAITING_STEP);
      } while (++steps > SLOW_STEPS && steps % QUICK_STEPS > 0);
    };
    return eventually(step, describe, patience);
  }
}
