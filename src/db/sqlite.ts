import { accessSync, constants, existsSync, mkdirSync, statSync } from "node:fs";
import { dirname } from "node:path";
import { Kysely, SqliteAdapter, SqliteIntrospector, SqliteQueryCompiler, sql } from "kysely";
import { causeOf } from "../base/failure.ts";
import { type Backend, StoreFailure } from "./backend.ts";
import { MIGRATIONS, migrate, schemaVersion } from "./migrations.ts";
import type { News } from "./news.ts";
import type { Database, Schema } from "./schema.ts";
import { damaged, WorkerDriver } from "./sqlite-driver.ts";

/** A smaller file is checked for damage at every start. For a larger one that would be felt. */
const QUICK_CHECK_BYTES = 4 * 1024 * 1024;

const POLL_TIME = 100;

function prepareFolder(path: string): void {
  let subject = `the data folder ${dirname(path)}`;
  try {
    mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
    accessSync(dirname(path), constants.W_OK);
    subject = `the database ${path}`;
    if (existsSync(path)) accessSync(path, constants.R_OK | constants.W_OK);
  } catch (error) {
    throw new StoreFailure(`Cannot write to ${subject}: ${causeOf(error)}; set ARCADE_HOME to another folder.`);
  }
}

/** SQLite tells no process of another's changes, but keeps a number that they change. It is watched while anybody listens. */
function poller(database: Database, news: News): Backend["listen"] {
  let timer: NodeJS.Timeout | undefined;
  let version: number | undefined;
  const look = async (): Promise<void> => {
    const query = sql<{ data_version: number }>`pragma data_version`;
    const now = await query.execute(database).then(
      ({ rows }) => rows[0]?.data_version,
      () => version,
    );
    if (now !== version) news.tellAll();
    version = now;
    timer = news.wanted ? timer?.refresh() : undefined;
  };
  return async () => {
    timer ??= setTimeout(look, POLL_TIME).unref();
  };
}

/** Opens the file, or creates it, and brings it up to date. A file that is refused has not been written to. */
export async function openSqlite(path: string, news: News): Promise<Backend> {
  prepareFolder(path);
  const driver = new WorkerDriver(path);
  const database = new Kysely<Schema>({
    dialect: {
      createDriver: () => driver,
      createAdapter: () => new SqliteAdapter(),
      createQueryCompiler: () => new SqliteQueryCompiler(),
      createIntrospector: (self) => new SqliteIntrospector(self),
    },
  });
  try {
    const outdated = (await schemaVersion(database, path, "sqlite")) < MIGRATIONS.length;
    if (outdated || statSync(path).size <= QUICK_CHECK_BYTES) {
      const { rows } = await sql<{ quick_check: string }>`pragma quick_check(1)`.execute(database);
      if (rows[0]?.quick_check !== "ok") throw damaged(path);
    }
    const write: Backend["snapshot"] = (change) => database.transaction().execute(change);
    if (outdated) await write((transaction) => migrate(transaction, path, "sqlite"));
    return { database, write, snapshot: write, listen: poller(database, news), close: () => database.destroy() };
  } catch (error) {
    await driver.destroy();
    throw error;
  }
}
