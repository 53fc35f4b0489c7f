import { sql } from "kysely";
import { type Backend, StoreFailure } from "./backend.ts";
import type { Database } from "./schema.ts";

/** A transaction takes no further change once it has held the lock for this many milliseconds. */
const BATCH_TIME = 40;

/** A transaction's work. Those who subscribe to a topic that it announces are told once it is committed. */
export type Change<T> = (database: Database, announce: (topic: string) => void) => Promise<T>;

interface Job {
  readonly change: Change<unknown>;
  resolve(result: unknown): void;
  reject(error: unknown): void;
}

/**
 * Group commit: changes that wait together share one transaction, and so one sync of the disk. Each has a savepoint, so
 * one that fails leaves nothing and does not affect the others.
 */
export class WriteQueue {
  readonly #waiting: Job[] = [];
  #draining: Promise<void> | undefined;

  constructor(
    readonly backend: () => Promise<Backend>,
    readonly committed: (topics: ReadonlySet<string>) => void,
  ) {}

  add<T>(change: Change<T>): Promise<T> {
    return new Promise<T>((resolve, reject) => {
      this.#waiting.push({ change, resolve, reject });
      this.#draining ??= this.#drain();
    });
  }

  async idle(): Promise<void> {
    while (this.#draining) await this.#draining;
  }

  async #drain(): Promise<void> {
    while (this.#waiting.length > 0) await this.#commitSome();
    this.#draining = undefined;
  }

  async #commitSome(): Promise<void> {
    const taken: Job[] = [];
    const answers: (() => void)[] = [];
    const topics = new Set<string>();
    const run = async (database: Database, job: Job): Promise<void> => {
      const own: string[] = [];
      const result = await job.change(database, (topic) => own.push(topic));
      for (const topic of own) topics.add(topic);
      answers.push(() => job.resolve(result));
    };
    const runBatch = async (database: Database): Promise<void> => {
      const end = performance.now() + BATCH_TIME;
      for (let job = this.#waiting.shift(); job; job = performance.now() < end ? this.#waiting.shift() : undefined) {
        taken.push(job);
        if (taken.length === 1 && this.#waiting.length === 0) return run(database, job);
        await sql`savepoint job`.execute(database);
        try {
          await run(database, job);
        } catch (error) {
          // The database may have ended the whole transaction.
          if (error instanceof StoreFailure) throw error;
          await sql`rollback to savepoint job`.execute(database);
          const { reject } = job;
          answers.push(() => reject(error));
        }
        await sql`release savepoint job`.execute(database);
      }
    };
    try {
      await (await this.backend()).write(runBatch, topics);
    } catch (error) {
      // If the lock was never got, all who waited for it have waited long enough.
      for (const job of taken.length > 0 ? taken : this.#waiting.splice(0)) job.reject(error);
      return;
    }
    this.committed(topics);
    for (const answer of answers) answer();
  }
}
