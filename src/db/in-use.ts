// Detects whether a database is in use, by locks and connections that the system releases, so a crash leaves none
// stale.

import { mkdir, readdir, readlink } from "node:fs/promises";
import { dirname } from "node:path";
import { sql } from "kysely";
import { causeOf, errorCode, Failure } from "../base/failure.ts";
import type { Database } from "./schema.ts";
import type { Store } from "./store.ts";

/** References to the locks that this process holds. Garbage collection would release a lock. */
const held = new Set<unknown>();

/**
 * Takes a file lock and returns the function that releases it. Node has no file locks, so the lock is an SQLite
 * transaction on an empty file beside the database.
 */
async function lock(path: string, begin: string, refusal: string): Promise<() => void> {
  const { default: Sqlite } = await import("libsql");
  try {
    await mkdir(dirname(path), { recursive: true, mode: 0o700 });
    const file = new Sqlite(`${path}.lock`);
    file.exec(`pragma journal_mode = memory; ${begin}`);
    held.add(file);
    return () => {
      file.exec("rollback");
      file.close();
      held.delete(file);
    };
  } catch (error) {
    if (errorCode(error)?.startsWith("SQLITE_BUSY")) throw new Failure(refusal);
    throw new Failure(`Cannot lock ${path}.lock: ${causeOf(error)}.`);
  }
}

/** Blocks restores until this process ends. On PostgreSQL, the server's connections have that effect. */
export async function markServing(store: Store): Promise<void> {
  if (store.isPostgres) return;
  const refusal = "A backup is being restored; start the server when that is done.";
  await lock(store.sqlitePath, "begin; select count(*) from sqlite_master", refusal).catch(async (error: unknown) => {
    // If the folder cannot be used, opening the store throws a more helpful error.
    if (!(error instanceof Failure && error.message === refusal)) await store.read(async () => {});
    throw error;
  });
}

/** The ID of another process that has the file open. This works only on Linux. */
async function otherUserOf(path: string): Promise<string | undefined> {
  const list = (folder: string): Promise<string[]> => readdir(folder).catch(() => []);
  for (const pid of await list("/proc")) {
    if (!/^\d+$/.test(pid) || Number(pid) === process.pid) continue;
    const files = (await list(`/proc/${pid}/fd`)).map((fd) => readlink(`/proc/${pid}/fd/${fd}`).catch(() => ""));
    if ((await Promise.all(files)).includes(path)) return pid;
  }
  return undefined;
}

export async function refuseOpenFile(path: string): Promise<void> {
  const pid = await otherUserOf(path);
  if (pid) throw new Failure(`Process ${pid} has the database ${path} open; end it first.`);
}

/** Runs the work unless a server is using that SQLite file, and keeps servers from starting meanwhile. */
export async function withoutServer<T>(path: string, work: () => Promise<T>): Promise<T> {
  const unlock = await lock(
    path,
    "begin exclusive",
    `A server or another restore is running on ${path}; stop it first.`,
  );
  return work().finally(unlock);
}

/** For PostgreSQL. The caller must have run one query at a time, or its own second connection counts as another node. */
export async function refuseOtherNodes(database: Database): Promise<void> {
  const { rows } = await sql`
    select pid from pg_stat_activity
    where datname = current_database() and pid <> pg_backend_pid()
      and application_name in ('ttycade listener', current_setting('application_name'))`.execute(database);
  if (rows.length > 0)
    throw new Failure("A server or another arcade command is running on that database; stop it first.");
}
