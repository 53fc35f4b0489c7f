import { stat } from "node:fs/promises";
import { sql } from "kysely";
import type { Store } from "./store.ts";

/** How many bytes the database takes on its disk. */
export async function databaseSize(store: Store): Promise<number> {
  if (!store.isPostgres) return (await stat(store.sqlitePath)).size;
  const query = sql<number>`pg_database_size(current_database())`;
  const { size } = await store.read((database) => database.selectNoFrom(query.as("size")).executeTakeFirstOrThrow());
  return size;
}
