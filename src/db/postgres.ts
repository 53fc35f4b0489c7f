import { Kysely, PostgresDialect, type PostgresPool, sql } from "kysely";
import pg from "pg";
import { causeOf, errorCode, UsageFailure } from "../base/failure.ts";
import { type Backend, StoreFailure } from "./backend.ts";
import type { Bus } from "./bus.ts";
import { isOutdated, migrate } from "./migrator.ts";
import { CHANNEL, PostgresBus } from "./postgres-bus.ts";
import type { Database, Schema } from "./schema.ts";
import type { Storage } from "./storage.ts";

/** Any number would do, as long as all nodes use the same. */
const WRITE_LOCK = 0x74747963;
const CONNECTIONS = 6;
/** How long anybody waits for the lock, and how long a node that has stalled may hold it. */
const PATIENCE = 10_000;

/** Errors of these classes are the server's or the connection's, and no bug of ours. */
const OUTSIDE_CAUSES = /^(08|25|28|3D|3F|42501|53|55|57|58|XX)/;

/** A pool whose failures name the database, and which drops a connection that has failed. */
function explained(pool: pg.Pool, place: string): PostgresPool {
  const explain = (error: unknown): never => {
    if (error instanceof pg.DatabaseError && !OUTSIDE_CAUSES.test(errorCode(error) ?? "")) throw error;
    throw new StoreFailure(`Cannot use the database ${place}: ${causeOf(error)}.`);
  };
  // The query that is under way reports it.
  pool.on("error", () => {}).on("connect", (client) => client.on("error", () => {}));
  return {
    end: () => pool.end(),
    async connect() {
      const client = await pool.connect().catch(explain);
      let failure: unknown;
      const query = async (text: string, values: unknown[]): Promise<pg.QueryResult> => {
        if (failure) return explain(failure);
        return client.query(text, values).catch((error) => {
          if (!(error instanceof pg.DatabaseError) || OUTSIDE_CAUSES.test(errorCode(error) ?? "")) failure = error;
          return explain(error);
        });
      };
      return { query, release: () => client.release(failure !== undefined) } as unknown as Awaited<
        ReturnType<PostgresPool["connect"]>
      >;
    },
  };
}

export async function openPostgres(url: string, bus: Bus, storages: readonly Storage[]): Promise<Backend> {
  if (!URL.canParse(url))
    throw new UsageFailure("The database's address is not a URL; special characters in a password need %-escapes.");
  // Without the password, since players may be shown it.
  const place = `postgres://${new URL(url).host}${new URL(url).pathname}`;
  const types = new pg.TypeOverrides();
  types.setTypeParser(pg.types.builtins.INT8, Number);
  const config: pg.ClientConfig = {
    connectionString: url,
    types,
    application_name: "ttycade",
    connectionTimeoutMillis: 5000,
    query_timeout: 6 * PATIENCE,
    keepAlive: true,
  };
  const pool = new pg.Pool({
    ...config,
    max: CONNECTIONS,
    lock_timeout: PATIENCE,
    idle_in_transaction_session_timeout: PATIENCE,
  });
  const database = new Kysely<Schema>({ dialect: new PostgresDialect({ pool: explained(pool, place) }) });
  const listener = new PostgresBus(config, bus);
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
    const target = { name: place, dialect: "postgres", storages } as const;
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
