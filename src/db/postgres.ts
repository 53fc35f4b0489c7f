import { Kysely, PostgresDialect } from "kysely";
import type { Backend } from "./backend.ts";
import type { Bus } from "./bus.ts";
import { isOutdated, migrate } from "./migrator.ts";
import { PostgresBus } from "./postgres-bus.ts";
import { takeFreeKeys, waitForScope } from "./postgres-locks.ts";
import { openPool } from "./postgres-pool.ts";
import { readPostgresUrl } from "./postgres-url.ts";
import type { Schema } from "./schema.ts";
import type { Storage } from "./storage.ts";

export async function openPostgres(url: string, bus: Bus, storages: readonly Storage[]): Promise<Backend> {
  const pool = await openPool(readPostgresUrl(url));
  const database = new Kysely<Schema>({ dialect: new PostgresDialect({ pool }) });
  const listener = new PostgresBus(pool, bus);
  const write: Backend["write"] = (change, topics, scope) =>
    database.transaction().execute(async (transaction) => {
      await waitForScope(transaction, scope);
      const result = await change(transaction);
      await listener.announce(transaction, [...topics]);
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
    takeFreeKeys,
    snapshot: (query) => database.transaction().setIsolationLevel("repeatable read").execute(query),
    bus: listener,
    close,
  };
}
