import { stat } from "node:fs/promises";
import { sql } from "kysely";
import type { Store } from "./store.ts";

/** How many bytes the database takes on its disk. */
export async function databaseSize(store: Store): Promise<number> {
  if (!store.isPostgres) return (await stat(store.sqlitePath)).size;
  const query = sql<{ size: number }>`select pg_database_size(current_database()) as size`;
  return (await store.read((database) => query.execute(database))).rows[0]?.size ?? 0;
}
