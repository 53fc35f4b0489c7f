import type { PostgresPoolClient } from "kysely";
import pg from "pg";
import { causeOf, errorCode } from "../base/failure.ts";
import { StoreFailure } from "./backend.ts";
import type { PostgresAddress } from "./postgres-url.ts";

const CONNECTIONS = 6;
/** The lock timeout, and also how long a stalled node may keep a transaction idle. */
export const LOCK_TIME = 10_000;
const QUERY_TIME = 60_000;
/** The timeout for connecting, and for queries that should be instant. */
export const ANSWER_TIME = 5000;

/** Errors of these classes are the server's or the connection's, and no bug of ours. */
const OUTSIDE_CAUSES = /^(08|25|28|3D|3F|42501|53|55|57|58|XX)/;

/** A pooler refuses these settings as startup parameters, and tells its clients a process ID of its own making. */
const PREPARE = `select pg_backend_pid() as pid, current_setting('server_encoding') as encoding,
  set_config('lock_timeout', '${LOCK_TIME}', false),
  set_config('idle_in_transaction_session_timeout', '${LOCK_TIME}', false)`;

function isOutside(error: unknown): boolean {
  return !(error instanceof pg.DatabaseError) || OUTSIDE_CAUSES.test(errorCode(error) ?? "");
}

/** Destroys the connection, which fails its pending queries. An orderly close would wait for the server. */
export function cut(client: pg.Client): void {
  client.connection.stream.destroy(new Error("it does not answer"));
}

interface Connection {
  /** The ID of the PostgreSQL backend process. */
  pid: number | undefined;
  /** The query that is under way. */
  query: { readonly sentAt: number } | undefined;
}

/** A pool whose failures name the database, and which drops a connection that has failed. */
export class PostgresPool {
  readonly config: pg.ClientConfig;
  readonly #pool: pg.Pool;
  readonly #connections = new Map<pg.Client, Connection>();

  constructor(
    readonly place: string,
    way: pg.ClientConfig,
  ) {
    const types = new pg.TypeOverrides();
    types.setTypeParser(pg.types.builtins.INT8, Number);
    this.config = { application_name: "ttycade", connectionTimeoutMillis: ANSWER_TIME, ...way, types, keepAlive: true };
    this.#pool = new pg.Pool({ ...this.config, max: CONNECTIONS, query_timeout: QUERY_TIME });
    // The failing query reports the error. Without a listener, the event would crash the process.
    this.#pool.on("error", () => {});
    this.#pool.on("connect", (client) => {
      this.#connections.set(client, { pid: undefined, query: undefined });
      client.on("error", () => {}).on("end", () => this.#connections.delete(client));
    });
  }

  async connect(): Promise<PostgresPoolClient> {
    const client = await this.#pool.connect().catch((error) => this.#fail(error));
    const connection = this.#connections.get(client) ?? { pid: undefined, query: undefined };
    try {
      connection.pid ??= await this.#prepare(client);
    } catch (error) {
      client.release(true);
      this.#fail(error);
    }
    let failure: unknown;
    const query = async (text: string, values: unknown[]): Promise<pg.QueryResult> => {
      if (failure) this.#fail(failure);
      connection.query = { sentAt: performance.now() };
      try {
        return await client.query(text, values);
      } catch (error) {
        if (!isOutside(error)) throw error;
        failure = error;
        return this.#fail(error);
      } finally {
        connection.query = undefined;
      }
    };
    return { query, release: () => client.release(failure !== undefined) } as unknown as PostgresPoolClient;
  }

  /** Destroys connections whose query was lost in transit. `pg_stat_activity` tells a lost query from a slow query. */
  async cutLost(ask: (text: string, values: unknown[]) => Promise<pg.QueryResult | undefined>): Promise<void> {
    for (const [client, connection] of this.#connections) {
      const { pid, query } = connection;
      if (!query || performance.now() - query.sentAt < ANSWER_TIME) continue;
      // A backend that has only just finished may still have its reply in transit.
      const working = await ask(
        `select 1 from pg_stat_activity
         where pid = $1 and (state not like 'idle%' or state_change > now() - interval '2 seconds')`,
        [pid],
      );
      if (working?.rowCount === 0 && connection.query === query) cut(client);
    }
  }

  cutAll(): void {
    for (const client of this.#connections.keys()) cut(client);
  }

  async end(): Promise<void> {
    const overdue = setTimeout(() => this.cutAll(), ANSWER_TIME);
    await this.#pool.end();
    clearTimeout(overdue);
  }

  async #prepare(client: pg.Client): Promise<number> {
    const overdue = setTimeout(() => cut(client), ANSWER_TIME);
    const { rows } = await client.query(PREPARE).finally(() => clearTimeout(overdue));
    const [{ pid, encoding }] = rows as [{ pid: number; encoding: string }];
    if (encoding !== "UTF8")
      throw new Error(`its encoding is ${encoding}; make one with \`createdb -E UTF8 -T template0\``);
    return pid;
  }

  #fail(error: unknown): never {
    throw new StoreFailure(`Cannot use the database ${this.place}: ${causeOf(error)}.`);
  }
}

/** Opens a pool with the first configuration that connects. */
export async function openPool({ place, ways }: PostgresAddress): Promise<PostgresPool> {
  const failures: unknown[] = [];
  for (const way of ways) {
    const pool = new PostgresPool(place, way);
    try {
      (await pool.connect()).release();
      return pool;
    } catch (error) {
      await pool.end();
      // A server that has TLS may give the true reason only over TLS.
      if (way.ssl) failures.unshift(error);
      else failures.push(error);
      if (causeOf(error).includes("connection timeout")) break;
    }
  }
  throw failures.find((failure) => !causeOf(failure).includes("does not support SSL")) ?? failures[0];
}
