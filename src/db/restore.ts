import { createReadStream, existsSync } from "node:fs";
import { chown, mkdir, open, realpath, rename, rm, stat, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { CompiledQuery } from "kysely";
import { causeOf, Failure } from "../base/failure.ts";
import { backUp } from "./backup.ts";
import { copyArcade } from "./copy.ts";
import { refuseOpenFile, refuseOtherNodes, withoutServer } from "./in-use.ts";
import { HOST_KEY, readValue, writeValue } from "./key-values.ts";
import { isNewer, type Versions } from "./migrator.ts";
import { newDraftPath, replaceFile } from "./replace-file.ts";
import { damaged, WorkerDriver } from "./sqlite-driver.ts";
import type { Storage } from "./storage.ts";
import { type Store, storeAt } from "./store.ts";

/**
 * Files that a crash can leave beside an SQLite file. They belong to that database, and corrupt another that takes its
 * name.
 */
const COMPANIONS = ["-journal", "-wal", "-shm"];

function copyWhole(from: string, to: string): Promise<void> {
  return replaceFile(to, { replace: false, mode: 0o600 }, (file) => writeFile(file, createReadStream(from)));
}

async function copyCompanions(from: string, to: string): Promise<void> {
  for (const suffix of COMPANIONS) if (existsSync(from + suffix)) await copyWhole(from + suffix, to + suffix);
}

async function removeCompanions(path: string): Promise<void> {
  for (const suffix of COMPANIONS) await rm(path + suffix, { force: true });
}

/** Checks the draft. Errors name `file`, the backup that the draft was copied from. */
async function check(draft: string, file: string, storages: readonly Storage[]): Promise<void> {
  const driver = new WorkerDriver(draft);
  const rows = async <Row>(query: string): Promise<Row[]> =>
    (await driver.executeQuery<Row>(CompiledQuery.raw(query))).rows;
  const values = async (query: string): Promise<unknown[]> => (await rows<object>(query)).flatMap(Object.values);
  const broken = new Failure(`${file} is damaged, or is no backup; nothing was restored.`);
  try {
    const tables = await values("select name from sqlite_master where type = 'table'");
    if (!tables.includes("migrations") || !tables.includes("facts"))
      throw new Failure(`${file} is not a backup of an arcade; nothing was restored.`);
    const versions: Versions = {
      arcade: Number(await values("select max(number) from migrations")),
      games: tables.includes("storages") ? await rows("select * from storages") : [],
    };
    if (isNewer(versions, storages))
      throw new Failure(`${file} was made by a newer release of ttycade; upgrade ttycade to restore it.`);
    if (!(await values("pragma integrity_check(1)")).includes("ok")) throw broken;
  } catch (error) {
    throw error instanceof Error && error.message === damaged(draft).message ? broken : error;
  } finally {
    await driver.destroy();
  }
}

/** Runs the work on a checked and migrated temporary copy of the backup. The backup itself is only read. */
async function withDraft<T>(
  store: Store,
  file: string,
  folder: string,
  work: (draft: Store, path: string) => Promise<T>,
): Promise<T> {
  const path = await newDraftPath(join(folder, "restore"));
  const draft = storeAt(store, `sqlite:${path}`);
  try {
    await mkdir(folder, { recursive: true, mode: 0o700 });
    await copyWhole(file, path);
    await copyCompanions(await realpath(file), path);
    await check(path, file, store.storages);
    await draft.read(async () => {});
    return await work(draft, path);
  } finally {
    await draft.close();
    await rm(path, { force: true });
    await removeCompanions(path);
  }
}

function keptPathOf(path: string): string {
  const time = new Date().toISOString().replace(/[-:.]/g, "");
  return `${path.replace(/\.db$/, "")}.before-restore-${time}.db`;
}

async function syncFolder(folder: string): Promise<void> {
  if (process.platform === "win32") return;
  const handle = await open(folder, "r");
  await handle.sync().finally(() => handle.close());
}

/** The old file is never opened, so it may be damaged. A crash at any step leaves no file beside the wrong journal. */
async function swap(path: string, draft: string): Promise<string | undefined> {
  const folder = dirname(path);
  const kept = existsSync(path) ? keptPathOf(path) : undefined;
  // After `sudo`, the server's own account must still be able to open it.
  const owner = await stat(kept ? path : folder);
  if (process.getuid?.() === 0) await chown(draft, owner.uid, owner.gid);
  if (kept) {
    await copyCompanions(path, kept);
    await syncFolder(folder);
    await rename(path, kept);
  }
  await removeCompanions(path);
  await syncFolder(folder);
  await rename(draft, path);
  await syncFolder(folder);
  return kept;
}

function restoreSqlite(store: Store, file: string): Promise<string | undefined> {
  const path = store.sqlitePath;
  return withoutServer(path, () =>
    withDraft(store, file, dirname(path), async (draft, draftPath) => {
      await draft.close();
      await refuseOpenFile(path);
      return swap(path, draftPath);
    }),
  );
}

/** The old arcade is kept as a backup in the data folder, and its rows are replaced in one transaction. */
async function restorePostgres(store: Store, file: string): Promise<string> {
  await store.read(refuseOtherNodes);
  return withDraft(store, file, store.folder, async (draft) => {
    // A backup from SQLite has no host key. Keep the current key, or players' SSH clients would warn of a change.
    const key = await store.read((database) => readValue(database, HOST_KEY));
    await draft.write(async (database) => {
      if (key && !(await readValue(database, HOST_KEY))) await writeValue(database, HOST_KEY, key);
    });
    const kept = keptPathOf(join(store.folder, "arcade.db"));
    await backUp(store, kept, false);
    await copyArcade(draft, store, { guard: refuseOtherNodes });
    return kept;
  });
}

/** Replaces an unopened store with a backup. Returns the path at which the old database was kept, if there was one. */
export async function restoreBackup(store: Store, file: string): Promise<string | undefined> {
  try {
    if (!(await stat(file)).isFile()) throw new Failure(`Cannot restore ${file}: it is not a regular file.`);
    await (await open(file, "r")).close();
    return await (store.isPostgres ? restorePostgres(store, file) : restoreSqlite(store, file));
  } catch (error) {
    throw error instanceof Error && "syscall" in error
      ? new Failure(`Cannot restore ${file}: ${causeOf(error)}.`)
      : error;
  }
}
