import Database from "libsql";
import { errorCode } from "../base/failure.ts";

export interface QueryRequest {
  readonly path: string;
  readonly sql: string;
  readonly parameters: readonly unknown[];
}

export type QueryReply = { rows: unknown[]; changes: number } | { error: { message: string; code: string } };

const LOCK_TIMEOUT = 10_000;
const LOCK_POLL_TIME = 3;
const MAX_CACHED_STATEMENTS = 400;
/** In characters. A longer statement contains a list, and is seldom repeated. */
const MAX_CACHED_LENGTH = 2000;

function open(path: string): Database.Database {
  const opened = new Database(path);
  // Keep the rollback journal: this SQLite has a rare race between processes that write through a WAL. Deleting the
  // journal is the commit, and only "extra" makes that deletion survive a power cut.
  opened.exec(`pragma busy_timeout = ${LOCK_TIMEOUT}; pragma foreign_keys = on; pragma synchronous = extra`);
  // What is deleted is overwritten, so that erased data cannot be read from the file.
  opened.exec("pragma secure_delete = on");
  return opened;
}

/** libsql aborts the whole process on a value that it cannot bind, and cuts text at a NUL. */
function bindable(value: unknown): unknown {
  if (value instanceof Uint8Array) return Buffer.from(value.buffer, value.byteOffset, value.byteLength);
  if (value === null || typeof value === "number" || (typeof value === "string" && !value.includes("\0"))) return value;
  throw new TypeError(`this ${typeof value} value cannot be stored`);
}

/**
 * Polls for the write lock. SQLite's own backoff grows to 100 ms, and would miss the short pauses in another process's
 * long job.
 */
function beginWriting(database: Database.Database): void {
  const deadline = performance.now() + LOCK_TIMEOUT;
  database.exec(`pragma busy_timeout = ${LOCK_POLL_TIME}`);
  try {
    while (!database.inTransaction) {
      try {
        database.exec("begin immediate");
      } catch (error) {
        if (errorCode(error) !== "SQLITE_BUSY" || performance.now() > deadline) throw error;
      }
    }
  } finally {
    database.exec(`pragma busy_timeout = ${LOCK_TIMEOUT}`);
  }
}

/** Opens its file at the first request. Every call blocks. */
export class SqliteConnection {
  #database: Database.Database | undefined;
  /** A statement cache, since preparing a short query takes longer than running it. */
  readonly #prepared = new Map<string, Database.Statement>();

  answer(request: QueryRequest): QueryReply {
    try {
      this.#database ??= open(request.path);
      return this.#execute(this.#database, request);
    } catch (error) {
      this.#prepared.delete(request.sql);
      const { message, code = "" } = error as Error & { code?: string };
      return { error: { message, code } };
    }
  }

  #execute(database: Database.Database, { sql, parameters }: QueryRequest): QueryReply {
    // A prepared statement that fails can keep its lock until garbage collection, so these statements are not prepared.
    if (/^(begin|commit|rollback)/.test(sql)) {
      if (sql === "begin immediate") beginWriting(database);
      // Some errors end the transaction by themselves.
      else if (sql !== "rollback" || database.inTransaction) database.exec(sql);
      return { rows: [], changes: 0 };
    }
    const statement = this.#prepared.get(sql) ?? this.#prepare(database, sql);
    const values = parameters.map(bindable);
    if (statement.reader) return { rows: statement.all(values), changes: 0 };
    return { rows: [], changes: statement.run(values).changes };
  }

  #prepare(database: Database.Database, sql: string): Database.Statement {
    const statement = database.prepare(sql);
    // Other statements may change the schema, or take effect when they are prepared.
    const reusable = /^\s*(select|insert|update|delete|with|savepoint|release)\b/.test(sql);
    if (!reusable || this.#prepared.size >= MAX_CACHED_STATEMENTS) this.#prepared.clear();
    if (reusable && sql.length <= MAX_CACHED_LENGTH) this.#prepared.set(sql, statement);
    return statement;
  }

  close(): void {
    this.#prepared.clear();
    this.#database?.close();
  }
}
