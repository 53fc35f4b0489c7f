import { accessSync, constants, existsSync, mkdirSync, rmSync, statSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { Kysely, SqliteAdapter, SqliteIntrospector, SqliteQueryCompiler, sql } from "kysely";
import { causeOf } from "../base/failure.ts";
import { type Backend, StoreFailure } from "./backend.ts";
import type { Bus } from "./bus.ts";
import { isOutdated, migrate } from "./migrator.ts";
import type { Schema } from "./schema.ts";
import { SqliteBus } from "./sqlite-bus.ts";
import { damaged, WorkerDriver } from "./sqlite-driver.ts";
import type { Storage } from "./storage.ts";

/** Files up to this size are checked for damage at every start. Checking a larger file would delay the start noticeably. */
const QUICK_CHECK_BYTES = 4 * 1024 * 1024;

/** A new database file is empty until its first commit. This marker file exists until then, and survives a crash. */
function markerOf(path: string): string {
  return `${path}.creating`;
}

/** SQLite treats a file of one byte as empty too. */
function isEmpty(path: string): boolean {
  return (statSync(path, { throwIfNoEntry: false })?.size ?? Infinity) <= 1;
}

function refuseEmptied(path: string): void {
  // Check twice, because another process may have made its first commit and removed the marker in between.
  if (!isEmpty(path) || existsSync(markerOf(path)) || !isEmpty(path)) return;
  throw new StoreFailure(
    `The database ${path} is empty, as after a full disk or a bad copy; restore a backup with "arcade admin restore FILE", or delete it to start afresh.`,
  );
}

function prepareFolder(path: string): void {
  let subject = `the data folder ${dirname(path)}`;
  try {
    mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
    accessSync(dirname(path), constants.W_OK);
    subject = `the database ${path}`;
    if (existsSync(path)) accessSync(path, constants.R_OK | constants.W_OK);
    else writeFileSync(markerOf(path), "");
  } catch (error) {
    throw new StoreFailure(`Cannot write to ${subject}: ${causeOf(error)}; set ARCADE_HOME to another folder.`);
  }
}

/** Opens the file, or creates it, and brings it up to date. A file that is refused has not been written to. */
export async function openSqlite(
  path: string,
  bus: Bus,
  storages: readonly Storage[],
  mayBeEmpty: boolean,
): Promise<Backend> {
  prepareFolder(path);
  if (!mayBeEmpty) refuseEmptied(path);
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
    const target = { name: path, dialect: "sqlite", storages } as const;
    const outdated = await isOutdated(database, target);
    if (outdated || statSync(path).size <= QUICK_CHECK_BYTES) {
      const { rows } = await sql<{ quick_check: string }>`pragma quick_check(1)`.execute(database);
      if (rows[0]?.quick_check !== "ok") throw damaged(path);
    }
    const snapshot: Backend["snapshot"] = (query) => database.transaction().execute(query);
    if (outdated) await snapshot((transaction) => migrate(transaction, target));
    rmSync(markerOf(path), { force: true });
    const link = new SqliteBus(database, bus, path);
    return {
      database,
      snapshot,
      bus: link,
      takeFreeKeys: async (_, keys) => keys,
      write: (change, topics) =>
        snapshot(async (transaction) => {
          const result = await change(transaction);
          await link.append(
            transaction,
            Array.from(topics, (topic) => ({ topic, message: null })),
          );
          return result;
        }),
      close() {
        link.close();
        return database.destroy();
      },
    };
  } catch (error) {
    await driver.destroy();
    throw error;
  }
}
