// Starting SQLite's thread and migrating a new database take longer than most tests do. Here the same connection runs on
// the test's own thread, and a new database is a copy of one that was migrated once.
import { EventEmitter } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { SqliteConnection } from "../../src/db/sqlite-connection.ts";
import { keepSpare, takeThread } from "../../src/db/sqlite-thread.ts";

/** For each file that has had a transaction, the end of the last one that was asked for. */
const lastTransactions = new Map();

/** Whether the spare thread is one of these, which no store has taken yet. */
let offered = false;

/** What the driver needs of a thread. */
class InlineThread extends EventEmitter {
  #connection = new SqliteConnection();
  #endTransaction;

  ref() {
    offered = false;
  }

  unref() {}

  postMessage(request) {
    setImmediate(() => (request === "close" ? this.#close() : this.#answer(request)));
  }

  async #answer(request) {
    if (request.sql.startsWith("begin")) await this.#takeTurn(request.path);
    const reply = this.#connection.answer(request);
    if (/^(commit|rollback)$/.test(request.sql)) this.#endTransaction();
    this.emit("message", structuredClone(reply));
  }

  /** SQLite's own way of waiting for the lock would block the connection that holds it. */
  #takeTurn(path) {
    const previous = lastTransactions.get(path);
    lastTransactions.set(path, new Promise((resolve) => (this.#endTransaction = resolve)));
    return previous;
  }

  #close() {
    this.#connection.close();
    this.emit("exit");
  }
}

/** The next database that is opened runs on this thread, unless the function that this returns is called first. */
export function offerThisThread() {
  keepSpare(new InlineThread());
  offered = true;
  return () => offered && takeThread();
}

let migrated = null;

/** Opens a store that has not been used yet. All new ones must be for the same games. */
export async function openQuickly(store, isNew) {
  if (isNew && migrated) writeFileSync(store.sqlitePath, migrated);
  offerThisThread();
  await store.read(async () => {});
  if (isNew) migrated ??= readFileSync(store.sqlitePath);
}
