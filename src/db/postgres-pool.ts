import type { PostgresPoolClient } from "kysely";
import pg from "pg";
import { causeOf, errorCode } from "../base/failure.ts";
import { StoreFailure } from "./backend.ts";
import type { PostgresAddress } from "./postgres-url.ts";

const CONNECTIONS = 6;
/** How long anybody waits for the lock, and how long a node that has stalled may hold it. */
export const LOCK_TIME = 10_000;
const QUERY_TIME = 60_000;
/** How long the server may take over something that is no work for it. */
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

/** Fails whatever waits on the connection. An orderly end would wait for the server. */
export function cut(client: pg.Client): void {
  client.connection.stream.destroy(new Error("it does not answer"));
}

interface Connection {
  /** The server's process for it. */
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
    // The query that is under way reports an error.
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

  /** Tells a slow query from one that was lost on the way, by asking which of the server's processes are at work. */
  async cutLost(ask: (text: string, values: unknown[]) => Promise<pg.QueryResult | undefined>): Promise<void> {
    for (const [client, connection] of this.#connections) {
      const { pid, query } = connection;
      if (!query || performance.now() - query.sentAt < ANSWER_TIME) continue;
      // One that has only just finished may have its answer on the way.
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

/** A pool of the first way to connect that works. */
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
