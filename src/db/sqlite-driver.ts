import { once } from "node:events";
import type { Worker } from "node:worker_threads";
import { CompiledQuery, type DatabaseConnection, type Driver, type QueryResult } from "kysely";
import pLimit from "p-limit";
import { causeOf } from "../base/failure.ts";
import { StoreFailure } from "./backend.ts";
import type { QueryReply } from "./sqlite-connection.ts";
import { takeThread } from "./sqlite-thread.ts";

/** After a lock timeout, queries fail at once for this long, so that the queued queries do not each wait for the timeout. */
const FAIL_FAST_TIME = 200;

export function damaged(path: string): StoreFailure {
  return new StoreFailure(
    `The database ${path} is damaged; restore a backup with "arcade admin restore FILE", or move it away to start afresh.`,
  );
}

function explain({ code, message }: { code: string; message: string }, path: string): Error {
  const problem = `${code} ${message}`;
  // To SQLite, a file that has been emptied is a sound database without tables.
  if (/SQLITE_(CORRUPT|NOTADB)|malformed|not a database|no such table/.test(problem)) return damaged(path);
  if (/SQLITE_(BUSY|LOCKED)/.test(problem))
    return new StoreFailure(`The database ${path} is locked by another process.`);
  if (/SQLITE_FULL/.test(problem)) return new StoreFailure(`Cannot write to the database ${path}: the disk is full.`);
  if (/SQLITE_(READONLY|CANTOPEN|IOERR|PERM)|ConnectionFailed/.test(problem)) {
    return new StoreFailure(`Cannot use the database ${path}: ${causeOf(message)}.`);
  }
  return new Error(problem);
}

/** One connection on a worker thread, used by one caller at a time, first come first served. */
export class WorkerDriver implements Driver, DatabaseConnection {
  readonly #worker: Worker;
  readonly #oneAtATime = pLimit(1);
  #release: (() => void) | undefined;
  #locked: { readonly failure: Error; readonly until: number } | undefined;
  #crash: Error | undefined;

  constructor(readonly path: string) {
    this.#worker = takeThread();
    this.#worker.on("error", (error) => {
      this.#crash = error;
    });
  }

  async init(): Promise<void> {}

  acquireConnection(): Promise<DatabaseConnection> {
    return new Promise((lend) => {
      const holdUntilReleased = (): Promise<void> =>
        new Promise((release) => {
          this.#release = release;
          lend(this);
        });
      void this.#oneAtATime(holdUntilReleased);
    });
  }

  async releaseConnection(): Promise<void> {
    this.#release?.();
  }

  async executeQuery<Row>({ sql, parameters }: CompiledQuery): Promise<QueryResult<Row>> {
    if (this.#crash) throw this.#crash;
    if (this.#locked && performance.now() < this.#locked.until && sql !== "rollback") throw this.#locked.failure;
    this.#worker.postMessage({ path: this.path, sql, parameters });
    const [reply] = (await once(this.#worker, "message")) as [QueryReply];
    if ("error" in reply) {
      const failure = explain(reply.error, this.path);
      if (reply.error.code.startsWith("SQLITE_BUSY"))
        this.#locked = { failure, until: performance.now() + FAIL_FAST_TIME };
      throw failure;
    }
    return { rows: reply.rows as Row[], numAffectedRows: BigInt(reply.changes) };
  }

  streamQuery(): never {
    throw new Error("A stream would keep the only connection from everyone else; read in pages.");
  }

  /** Takes the write lock at the start, because SQLite does not wait when a read transaction tries to upgrade. */
  async beginTransaction(): Promise<void> {
    await this.executeQuery(CompiledQuery.raw("begin immediate"));
  }

  async commitTransaction(): Promise<void> {
    await this.executeQuery(CompiledQuery.raw("commit"));
  }

  async rollbackTransaction(): Promise<void> {
    await this.executeQuery(CompiledQuery.raw("rollback"));
  }

  async destroy(): Promise<void> {
    await this.acquireConnection();
    if (this.#crash) return;
    this.#crash = new StoreFailure("The database has been closed.");
    this.#worker.postMessage("close");
    await once(this.#worker, "exit");
    await this.releaseConnection();
  }
}
