// Whether a database is in use. The system itself keeps each sign of that, so a crash leaves none behind.

import { mkdir, readdir, readlink } from "node:fs/promises";
import { dirname } from "node:path";
import { sql } from "kysely";
import { causeOf, errorCode, Failure } from "../base/failure.ts";
import type { Database } from "./schema.ts";
import type { Store } from "./store.ts";

/** The locks that this process holds. One that was collected would be let go. */
const held = new Set<unknown>();

/** Node has no file locks, but SQLite has: this is a transaction on an empty file beside the database. Returns its end. */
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

/** Keeps a restore away until this process ends. On PostgreSQL, a server's connections do that. */
export async function markServing(store: Store): Promise<void> {
  if (store.isPostgres) return;
  const refusal = "A backup is being restored; start the server when that is done.";
  await lock(store.sqlitePath, "begin; select count(*) from sqlite_master", refusal).catch(async (error: unknown) => {
    // For a folder that cannot be used, the store has the better advice.
    if (!(error instanceof Failure && error.message === refusal)) await store.read(async () => {});
    throw error;
  });
}

/** Another process that has the file open. Only Linux tells. */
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

/** Does the work unless a server runs on that SQLite file, and lets none start meanwhile. */
export async function withoutServer<T>(path: string, work: () => Promise<T>): Promise<T> {
  const unlock = await lock(
    path,
    "begin exclusive",
    `A server or another restore is running on ${path}; stop it first.`,
  );
  return work().finally(unlock);
}

/** On PostgreSQL. The caller must have made one query at a time, so that it has no second connection itself. */
export async function refuseOtherNodes(database: Database): Promise<void> {
  const { rows } = await sql`
    select pid from pg_stat_activity
    where datname = current_database() and pid <> pg_backend_pid()
      and application_name in ('ttycade listener', current_setting('application_name'))`.execute(database);
  if (rows.length > 0)
    throw new Failure("A server or another arcade command is running on that database; stop it first.");
}
