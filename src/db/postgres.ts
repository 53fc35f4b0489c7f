import { Kysely, PostgresDialect, sql } from "kysely";
import type { Backend } from "./backend.ts";
import type { Bus } from "./bus.ts";
import { isOutdated, migrate } from "./migrator.ts";
import { CHANNEL, PostgresBus } from "./postgres-bus.ts";
import { openPool } from "./postgres-pool.ts";
import { readPostgresUrl } from "./postgres-url.ts";
import type { Database, Schema } from "./schema.ts";
import type { Storage } from "./storage.ts";

/** Any number would do, as long as all nodes use the same. */
const WRITE_LOCK = 0x74747963;

export async function openPostgres(url: string, bus: Bus, storages: readonly Storage[]): Promise<Backend> {
  const pool = await openPool(readPostgresUrl(url));
  const database = new Kysely<Schema>({ dialect: new PostgresDialect({ pool }) });
  const listener = new PostgresBus(pool, bus);
  const write = <T>(change: (database: Database) => Promise<T>, topics: ReadonlySet<string>): Promise<T> =>
    database.transaction().execute(async (transaction) => {
      await sql`select pg_advisory_xact_lock(${WRITE_LOCK})`.execute(transaction);
      const result = await change(transaction);
      for (const topic of topics)
        await sql`select pg_notify(${CHANNEL}, ${listener.envelope(topic)})`.execute(transaction);
      return result;
    });
  const close = async (): Promise<void> => void (await Promise.all([listener.close(), database.destroy()]));
  try {
    const target = { name: pool.place, dialect: "postgres", storages } as const;
    if (await isOutdated(database, target)) await write((transaction) => migrate(transaction, target), new Set());
  } catch (error) {
    await close();
    throw error;
  }
  return {
    database,
    write,
    snapshot: (query) => database.transaction().setIsolationLevel("repeatable read").execute(query),
    bus: listener,
    close,
  };
}
