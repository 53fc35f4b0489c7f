// SQLite overwrites a row that is deleted, but copies of it can linger where the row was before a page was split. Only
// rebuilding the file removes those. PostgreSQL's files are its administrator's to rebuild.
import { sql } from "kysely";
import { readValue, writeValue } from "./key-values.ts";
import type { Database } from "./schema.ts";
import type { Store } from "./store.ts";

const REQUEST_KEY = "compaction due";

/** For a transaction whose deletions must leave no trace in the file. */
export function requestCompaction(database: Database): Promise<void> {
  return writeValue(database, REQUEST_KEY, "yes");
}

/** Rebuilds the file if that has been requested. Every other query waits meanwhile. */
export async function compactIfDue(store: Store): Promise<void> {
  if (store.isPostgres || !(await store.read((database) => readValue(database, REQUEST_KEY)))) return;
  // The request is removed first, so that a new request made during the rebuild is kept.
  await store.write((database) => database.deleteFrom("facts").where("key", "=", REQUEST_KEY).execute());
  try {
    await store.read(async (database) => {
      await sql`vacuum`.execute(database);
      // Another tool may have switched the file to WAL.
      await sql`pragma wal_checkpoint(truncate)`.execute(database);
    });
  } catch (error) {
    await store.write(requestCompaction);
    throw error;
  }
}
