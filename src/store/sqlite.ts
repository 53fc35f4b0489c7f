import { once } from "node:events";
import { accessSync, constants, existsSync, mkdirSync, statSync } from "node:fs";
import { dirname } from "node:path";
import type { Worker } from "node:worker_threads";
import {
  CompiledQuery,
  type DatabaseConnection,
  type Driver,
  Kysely,
  type QueryResult,
  SqliteAdapter,
  SqliteIntrospector,
  SqliteQueryCompiler,
  sql,
} from "kysely";
import { causeOf } from "../base/failure.ts";
import { type Backend, StoreFailure } from "./backend.ts";
import { MIGRATIONS, migrate, schemaVersion } from "./migrations.ts";
import type { News } from "./news.ts";
import type { Database, Schema } from "./schema.ts";
import { takeThread } from "./sqlite-thread.ts";
import type { Reply } from "./sqlite-worker.ts";

/** A smaller file is checked for damage at every start. For a larger one that would be felt. */
const QUICK_CHECK_BYTES = 4 * 1024 * 1024;

const POLL_TIME = 100;
/** Those who were waiting in line behind a query that found the file locked are not each made to wait as long. */
const LOCK_MEMORY = 200;

function damaged(path: string): StoreFailure {
  return new StoreFailure(`The database ${path} is damaged; restore a backup, or move it away to start afresh.`);
}

function explain({ code, message }: { code: string; message: string }, path: string): Error {
  const problem = `${code} ${message}`;
  if (/SQLITE_(CORRUPT|NOTADB)|malformed|not a database/.test(problem)) return damaged(path);
  if (/SQLITE_(BUSY|LOCKED)/.test(problem))
    return new StoreFailure(`The database ${path} is locked by another process.`);
  if (/SQLITE_FULL/.test(problem)) return new StoreFailure(`Cannot write to the database ${path}: the disk is full.`);
  if (/SQLITE_(READONLY|CANTOPEN|IOERR|PERM)|ConnectionFailed/.test(problem)) {
    return new StoreFailure(`Cannot use the database ${path}: ${causeOf(message)}.`);
  }
  return new Error(problem);
}

/** One connection on a worker thread, lent to one caller at a time in the order of asking. */
class WorkerDriver implements Driver, DatabaseConnection {
  readonly #worker: Worker;
  readonly #waiting: (() => void)[] = [];
  #lent = false;
  #locked: { readonly failure: Error; readonly until: number } | undefined;
  #crash: Error | undefined;

  constructor(readonly path: string) {
    this.#worker = takeThread();
    this.#worker.on("error", (error) => {
      this.#crash = error;
    });
  }

  async init(): Promise<void> {}

  async acquireConnection(): Promise<DatabaseConnection> {
    if (this.#lent) await new Promise<void>((resolve) => this.#waiting.push(resolve));
    this.#lent = true;
    return this;
  }

  async releaseConnection(): Promise<void> {
    const next = this.#waiting.shift();
    if (next) next();
    else this.#lent = false;
  }

  async executeQuery<Row>({ sql, parameters }: CompiledQuery): Promise<QueryResult<Row>> {
    if (this.#crash) throw this.#crash;
    if (this.#locked && performance.now() < this.#locked.until && sql !== "rollback") throw this.#locked.failure;
    this.#worker.postMessage({ path: this.path, sql, parameters });
    const [reply] = (await once(this.#worker, "message")) as [Reply];
    if ("error" in reply) {
      const failure = explain(reply.error, this.path);
      if (reply.error.code.startsWith("SQLITE_BUSY"))
        this.#locked = { failure, until: performance.now() + LOCK_MEMORY };
      throw failure;
    }
    return { rows: reply.rows as Row[], numAffectedRows: BigInt(reply.changes) };
  }

  streamQuery(): never {
    throw new Error("A stream would keep the only connection from everyone else; read in pages.");
  }

  /** Takes the write lock at once: a reader that asks for it later is refused without waiting. */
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

function prepareFolder(path: string): void {
  let subject = `the data folder ${dirname(path)}`;
  try {
    mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
    accessSync(dirname(path), constants.W_OK);
    subject = `the database ${path}`;
    if (existsSync(path)) accessSync(path, constants.R_OK | constants.W_OK);
  } catch (error) {
    throw new StoreFailure(`Cannot write to ${subject}: ${causeOf(error)}; set ARCADE_HOME to another folder.`);
  }
}

/** SQLite tells no process of another's changes, but keeps a number that they change. It is watched while anybody listens. */
function poller(database: Database, news: News): Backend["listen"] {
  let timer: NodeJS.Timeout | undefined;
  let version: number | undefined;
  const look = async (): Promise<void> => {
    const query = sql<{ data_version: number }>`pragma data_version`;
    const now = await query.execute(database).then(
      ({ rows }) => rows[0]?.data_version,
      () => version,
    );
    if (now !== version) news.tellAll();
    version = now;
    timer = news.wanted ? timer?.refresh() : undefined;
  };
  return async () => {
    timer ??= setTimeout(look, POLL_TIME).unref();
  };
}

/** Opens the file, or creates it, and brings it up to date. A file that is refused has not been written to. */
export async function openSqlite(path: string, news: News): Promise<Backend> {
  prepareFolder(path);
  const driver = new WorkerDriver(path);
  const database = new Kysely<Schema>({
    dialect: {
      createDriver: () => driver,
      createAdapter: () => new SqliteAdapter(),
      createQueryCompiler: () => new SqliteQueryCompiler(),
      createIntrospector: (self) => new SqliteIntrospector(self),
    },
  });
  try {
    const outdated = (await schemaVersion(database, path, "sqlite")) < MIGRATIONS.length;
    if (outdated || statSync(path).size <= QUICK_CHECK_BYTES) {
      const { rows } = await sql<{ quick_check: string }>`pragma quick_check(1)`.execute(database);
      if (rows[0]?.quick_check !== "ok") throw damaged(path);
    }
    const write: Backend["snapshot"] = (change) => database.transaction().execute(change);
    if (outdated) await write((transaction) => migrate(transaction, path, "sqlite"));
    return { database, write, snapshot: write, listen: poller(database, news), close: () => database.destroy() };
  } catch (error) {
    await driver.destroy();
    throw error;
  }
}
