import { sql } from "kysely";
import { errorCode } from "../base/failure.ts";
import { type Backend, StoreFailure } from "./backend.ts";
import { type LastStep, LockContention, type LockHolder, type LockingTransaction, lock, type Scope } from "./locks.ts";
import type { Database } from "./schema.ts";

/** A transaction takes no further change once it has held its locks for this many milliseconds. */
const BATCH_TIME = 40;
/** Together with one exclusive transaction, this leaves two of the PostgreSQL pool's connections for reads. */
const MAX_KEYED_TRANSACTIONS = 3;
/** A change that has been restarted this often then runs exclusively. */
const MAX_RESTARTS = 4;
const DEADLOCK = "40P01";

/** A transaction's work. Those who subscribe to a topic that it announces are told once it is committed. */
export type Change<T> = (database: Database, announce: (topic: string) => void) => Promise<T>;

interface Job {
  readonly change: Change<unknown>;
  /** Its place in the order of arrival. */
  readonly number: number;
  scope: Scope;
  /** A restarted job must wait for its keys, which only the first job of a transaction may do. */
  restarts: number;
  resolve(result: unknown): void;
  reject(error: unknown): void;
}

/** One transaction. */
interface Batch {
  /** The keys that the transaction holds or waits for, or undefined if it is exclusive. */
  readonly keys: Set<string> | undefined;
  readonly jobs: Set<Job>;
  readonly topics: Set<string>;
  readonly lastSteps: LastStep[];
  readonly answers: (() => void)[];
}

function overlap(one: Scope, other: Scope): boolean {
  return one && other ? one.some((key) => other.includes(key)) : one === other;
}

/**
 * Group commit: queued changes share one transaction, and so one disk sync. Each change has a savepoint, so a failing
 * change leaves nothing and does not affect the others. Changes that share a key run in order of arrival, as do changes
 * without keys.
 */
export class WriteQueue {
  #waiting: Job[] = [];
  readonly #running = new Map<Batch, Promise<void>>();
  #count = 0;

  constructor(
    readonly backend: () => Promise<Backend>,
    readonly committed: (topics: ReadonlySet<string>) => void,
  ) {}

  add<T>(change: Change<T>, scope: Scope): Promise<T> {
    return new Promise<T>((resolve, reject) => {
      this.#waiting.push({ change, scope, number: ++this.#count, restarts: 0, resolve, reject });
      this.#dispatch();
    });
  }

  async idle(): Promise<void> {
    while (this.#running.size > 0) await Promise.all(this.#running.values());
  }

  #dispatch(): void {
    const count = (keyed: boolean): number => [...this.#running.keys()].filter(({ keys }) => !!keys === keyed).length;
    if (count(false) === 0) this.#start(this.#take(({ scope }) => !scope));
    while (count(true) < MAX_KEYED_TRANSACTIONS && this.#start(this.#takeKeyed(undefined)));
  }

  #start(first: Job | undefined): boolean {
    if (!first) return false;
    const keys = first.scope && new Set(first.scope);
    const batch: Batch = { keys, jobs: new Set([first]), topics: new Set(), lastSteps: [], answers: [] };
    const ended = (): void => {
      this.#running.delete(batch);
      this.#dispatch();
    };
    this.#running.set(batch, this.#commit(batch, first).finally(ended));
    return true;
  }

  #take(wanted: (job: Job) => boolean): Job | undefined {
    const index = this.#waiting.findIndex(wanted);
    return index < 0 ? undefined : this.#waiting.splice(index, 1)[0];
  }

  /** Takes the first job whose keys are neither held by another running transaction nor wanted by an earlier job. */
  #takeKeyed(batch: Batch | undefined): Job | undefined {
    const others = [...this.#running.keys()].filter((other) => other !== batch);
    const wanted = new Set<string>();
    const isBusy = (key: string): boolean => wanted.has(key) || others.some(({ keys }) => keys?.has(key));
    return this.#take(({ scope, restarts }) => {
      if (scope && !scope.some(isBusy) && !(batch && restarts > 0)) return true;
      for (const key of scope ?? []) wanted.add(key);
      return false;
    });
  }

  /** Requeues the job after lock contention or a deadlock. A deadlock means that some change names too few keys. */
  #restart(job: Job, error: unknown): boolean {
    if (!job.scope || !(error instanceof LockContention || errorCode(error) === DEADLOCK)) return false;
    const keys = error instanceof LockContention && ++job.restarts < MAX_RESTARTS ? error.keys : undefined;
    job.scope = keys && [...new Set([...job.scope, ...keys])];
    const later = this.#waiting.findIndex(({ number }) => number > job.number);
    this.#waiting.splice(later < 0 ? this.#waiting.length : later, 0, job);
    return true;
  }

  async #commit(batch: Batch, first: Job): Promise<void> {
    const arrived = this.#count;
    let began = false;
    try {
      const backend = await this.backend();
      const run = (database: Database): Promise<void> => {
        began = true;
        return this.#runBatch(backend, database, batch, first);
      };
      await backend.write(run, batch.topics, first.scope);
    } catch (error) {
      for (const job of batch.jobs) if (!this.#restart(job, error)) job.reject(error);
      // If the lock was never acquired, also fail the jobs that waited for the same keys or at least as long.
      const late = (job: Job): boolean => !began && (job.number <= arrived || overlap(job.scope, first.scope));
      for (const job of this.#waiting.filter(late)) job.reject(error);
      this.#waiting = this.#waiting.filter((job) => !late(job));
      return;
    }
    this.committed(batch.topics);
    for (const answer of batch.answers) answer();
  }

  async #runBatch(backend: Backend, database: Database, batch: Batch, first: Job): Promise<void> {
    const end = performance.now() + BATCH_TIME;
    const next = (): Job | undefined => {
      if (performance.now() >= end) return undefined;
      return batch.keys ? this.#takeKeyed(batch) : this.#take(({ scope }) => !scope);
    };
    if (this.#waiting.length === 0) await runJob(backend, database, batch, first, first.scope);
    else
      for (let job: Job | undefined = first; job; job = next())
        await this.#runWithSavepoint(backend, database, batch, job, job === first ? first.scope : []);
    for (const step of batch.lastSteps.sort((a, b) => Number(a.key > b.key) - Number(a.key < b.key))) await step.run();
  }

  async #runWithSavepoint(backend: Backend, database: Database, batch: Batch, job: Job, held: Scope): Promise<void> {
    batch.jobs.add(job);
    const added = (job.scope ?? []).filter((key) => !batch.keys?.has(key));
    for (const key of added) batch.keys?.add(key);
    await sql`savepoint job`.execute(database);
    try {
      await runJob(backend, database, batch, job, held);
    } catch (error) {
      // The database may have ended the whole transaction.
      if (error instanceof StoreFailure) throw error;
      await sql`rollback to savepoint job`.execute(database);
      for (const key of added) batch.keys?.delete(key);
      if (this.#restart(job, error)) batch.jobs.delete(job);
      else batch.answers.push(() => job.reject(error));
      this.#dispatch();
    }
    await sql`release savepoint job`.execute(database);
  }
}

/** `held` lists the job's keys that the transaction has already locked. */
async function runJob(
  backend: Backend,
  database: LockingTransaction,
  batch: Batch,
  job: Job,
  held: Scope,
): Promise<void> {
  const own = new Set(held);
  const holder: LockHolder = {
    lastSteps: [],
    holds: (key) => own.has(key),
    async take(keys) {
      const lacking = keys.filter((key) => !own.has(key));
      for (const key of lacking.length > 0 ? await backend.takeFreeKeys(database, lacking) : []) own.add(key);
      return own;
    },
  };
  if (job.scope) {
    database.lockHolder = holder;
    await lock(database, job.scope);
  }
  const topics: string[] = [];
  const result = await job.change(database, (topic) => topics.push(topic));
  for (const topic of topics) batch.topics.add(topic);
  batch.lastSteps.push(...holder.lastSteps);
  batch.answers.push(() => job.resolve(result));
}
