// The arcade's clock counts only time in which a server ran and could save. A server renews a lease in the database at
// each heartbeat. When a lease runs out, because of a stop, a freeze or a database outage, the clock goes back to that
// lease's heartbeat and stands there until the next. Every deadline of a match or an event is a time on this clock.
// It also stands at the last heartbeat if the system clock is set back, and goes on from there.

import { onAbort } from "../base/abort.ts";
import { coalesce } from "../base/coalesce.ts";
import { Failure } from "../base/failure.ts";
import { readValue, writeValue } from "./key-values.ts";
import { lock } from "./locks.ts";
import type { Database } from "./schema.ts";

const FACT = "clock";
/** The heartbeat while something is timed to the second. A lease lasts two heartbeats. */
const FAST_BEAT = 1000;
/** The heartbeat at other times. It also shows a full disk, or a PostgreSQL server that has become read-only. */
const SLOW_BEAT = 5000;
/** An outage of this length may have cut the players' connections. */
const LONG_OUTAGE = 15_000;
/** A heartbeat up to this far ahead may be from a node whose system clock is fast, so the clock waits for it. */
const MAX_SKEW = 2000;

interface Lease {
  readonly renewedAt: number;
  readonly expiresAt: number;
  /** The total of all outages so far, less the times by which the system clock was set back. */
  readonly downtime: number;
}

interface SharedLease extends Lease {
  /** On the arcade's clock, when a server last started or came back from a long outage. */
  readonly resumedAt: number;
}

interface Queries {
  read<T>(query: (database: Database) => Promise<T>): Promise<T>;
  write<T>(change: (database: Database) => Promise<T>, keys: readonly string[]): Promise<T>;
}

/** Without a lease no server has ever run, and the clock is the wall clock. */
function timeOn(lease: Lease | undefined, now: number): number {
  return lease ? (now > lease.expiresAt ? lease.renewedAt : Math.max(now, lease.renewedAt)) - lease.downtime : now;
}

function renewed(lease: Lease | undefined, now: number, length: number): Lease {
  const renewedAt = lease && lease.renewedAt - now <= MAX_SKEW ? Math.max(now, lease.renewedAt) : now;
  return { renewedAt, expiresAt: renewedAt + length, downtime: renewedAt - timeOn(lease, now) };
}

async function readLease(database: Database): Promise<SharedLease | undefined> {
  const text = await readValue(database, FACT);
  return text === undefined ? undefined : JSON.parse(text);
}

export interface ClockReading {
  readonly now: number;
  /** Whether a server is running. */
  readonly running: boolean;
  /** When a server last started or came back from a long outage, after which players need time to reconnect. */
  readonly resumedAt: number;
}

function readingOf(lease: SharedLease | undefined): ClockReading {
  const now = Date.now();
  return { now: timeOn(lease, now), running: now <= (lease?.expiresAt ?? 0), resumedAt: lease?.resumedAt ?? 0 };
}

/** The arcade's clock, for a transaction that sets or checks a deadline. */
export async function readClock(database: Database): Promise<ClockReading> {
  return readingOf(await readLease(database));
}

/** For something that must not be timed until a server runs. It changes nothing where one has run before. */
export async function awaitServer(database: Database): Promise<void> {
  if (await readLease(database)) return;
  if (await lock(database, [FACT])) return awaitServer(database);
  await writeValue(database, FACT, JSON.stringify({ ...renewed(undefined, Date.now(), -1), resumedAt: 0 }));
}

/** The arcade's clock as one process follows it. Only a server moves it on. */
export class Clock implements ClockReading {
  /** Milliseconds that are added to each lease, for a simulated clock that leaps over minutes or hours. */
  leeway = 0;
  /** One heartbeat. It rejects if the database fails. */
  readonly renew = coalesce(() => this.#renew());
  #shared: SharedLease | undefined;
  /** This process's own lease, on its monotonic clock. One node may be frozen while another runs. */
  #own: Lease | undefined;
  #serving: "starting" | "yes" | "no" = "no";
  #timed = 0;
  /** The heartbeat that the last lease was made for. A slower one would let that lease run out. */
  #promised = SLOW_BEAT;
  #timer: NodeJS.Timeout | undefined;

  constructor(
    readonly connection: Queries,
    readonly report: (error: unknown) => void,
  ) {}

  get now(): number {
    return timeOn(this.#shared, Date.now());
  }

  get resumedAt(): number {
    return this.#shared?.resumedAt ?? 0;
  }

  /** Whether this process is running and can reach the database. */
  get running(): boolean {
    return performance.now() <= (this.#own?.expiresAt ?? Infinity);
  }

  /** Milliseconds in which this process was running, from some fixed point. It is for timers that one process keeps. */
  get uptime(): number {
    return timeOn(this.#own, performance.now());
  }

  /** The total of this process's outages. If it has changed, the process was held up meanwhile. */
  get downtime(): number {
    return this.running ? (this.#own?.downtime ?? 0) : Number.NaN;
  }

  /** Makes this process a server, which moves the clock on until the signal aborts. */
  async serve(signal: AbortSignal): Promise<void> {
    this.#serving = "starting";
    onAbort(signal, () => {
      this.#serving = "no";
      this.#schedule();
    });
    await this.renew();
  }

  /** Keeps the clock exact to the second until the signal aborts. */
  keepExact(signal: AbortSignal): void {
    if (this.#timed++ === 0) this.#beat();
    onAbort(signal, () => --this.#timed === 0 && this.#schedule());
  }

  get #interval(): number {
    return this.#timed > 0 ? FAST_BEAT : SLOW_BEAT;
  }

  #schedule(): void {
    clearTimeout(this.#timer);
    if (this.#serving === "no" && this.#timed === 0) this.#own = this.#own && { ...this.#own, expiresAt: Infinity };
    else {
      const wait = this.#timed > 0 && !this.running ? 100 : Math.min(this.#interval, this.#promised);
      this.#timer = setTimeout(() => this.#beat(), wait).unref();
    }
  }

  #beat(): void {
    // A failure of the database stops the clock, and the server's health check reports it.
    this.renew().catch((error) => error instanceof Failure || this.report(error));
  }

  async #renew(): Promise<void> {
    this.#promised = this.#interval;
    const length = 2 * this.#promised + this.leeway;
    try {
      this.#shared = await (this.#serving === "no"
        ? this.connection.read(readLease)
        : this.connection.write((database) => this.#storeLease(database, length), [FACT]));
      if (this.#serving === "starting") this.#serving = "yes";
      this.#own = renewed(this.#own, performance.now(), length);
    } finally {
      this.#schedule();
    }
  }

  async #storeLease(database: Database, length: number): Promise<SharedLease> {
    const last = await readLease(database);
    const now = Date.now();
    const lease = renewed(last, now, length);
    const resumes = !last || this.#serving === "starting" || lease.downtime - last.downtime >= LONG_OUTAGE;
    const next = { ...lease, resumedAt: resumes ? timeOn(lease, now) : last.resumedAt };
    await writeValue(database, FACT, JSON.stringify(next));
    return next;
  }
}
