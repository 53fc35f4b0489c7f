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
/** Characters. A longer statement has a list in it, and seldom comes twice. */
const MAX_CACHED_LENGTH = 2000;

function open(path: string): Database.Database {
  const opened = new Database(path);
  // The journal stays a rollback journal: this SQLite has a rare race between processes that write through a WAL.
  // Deleting it is what commits, and only "extra" makes that deletion outlast a power cut.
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

/** SQLite's own pauses between tries grow to 100 ms, and would miss the short rests of another process's long job. */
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
  /** Preparing a short query takes longer than running it. */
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
    // A prepared statement that fails can keep its lock until it is collected, so these go the direct way.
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
    // Any other kind may change the tables, or do its work while it is prepared.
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
