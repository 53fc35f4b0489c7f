import { readSync, writeSync } from "node:fs";
import { type FileHandle, open, rm, writeFile } from "node:fs/promises";
import { setTimeout as delay } from "node:timers/promises";
import { sql } from "kysely";
import { copyArcade } from "./copy.ts";
import { replaceFile } from "./replace-file.ts";
import { type Store, storeAt } from "./store.ts";

/** Small enough that both sides of a comparison stay in the processor's cache. */
const CHUNK = 128 * 1024;
const FLUSH_TIME = 20;

/** Makes the copy equal to the source, and writes only what differs. Blocking reads are the quickest. */
async function mirror(source: FileHandle, copy: FileHandle): Promise<void> {
  const wanted = Buffer.alloc(CHUNK);
  const present = Buffer.alloc(CHUNK);
  let position = 0;
  for (;;) {
    const size = readSync(source.fd, wanted, 0, CHUNK, position);
    if (size === 0) break;
    const same =
      readSync(copy.fd, present, 0, size, position) === size && wanted.compare(present, 0, size, 0, size) === 0;
    for (let done = 0; !same && done < size; ) done += writeSync(copy.fd, wanted, done, size - done, position + done);
    position += size;
  }
  await copy.truncate(position);
}

/**
 * With a rollback journal, a reader blocks all commits. So the file is first copied without a lock, which may give a
 * torn copy. Writers then wait only for a second pass, which finds both files in the page cache and rewrites what
 * differs.
 */
async function copyLiveFile(store: Store, path: string): Promise<void> {
  const copy = await open(path, "wx+", 0o600);
  let source: FileHandle | undefined;
  try {
    const opened = await open(store.sqlitePath, "r");
    source = opened;
    await writeFile(copy, opened.createReadStream({ autoClose: false, highWaterMark: 8 * CHUNK }));
    await store.snapshot(() => mirror(opened, copy));
  } finally {
    // Closing any descriptor of a file drops all of the process's locks on it, so no query may be under way.
    await store.read((database) => database.connection().execute(async () => source?.close()));
    await copy.close();
  }
}

/** Syncs the file repeatedly while it is written. One large sync at the end would stall other commits. */
async function flushing(file: FileHandle, writing: Promise<unknown>): Promise<void> {
  const done = writing.then(() => true);
  while (!(await Promise.race([done, delay(FLUSH_TIME, false)]))) await file.datasync();
}

/** `vacuum into` reads every row and leaves out the free pages, which may still hold deleted data. */
function vacuumInto(store: Store, file: FileHandle, path: string): Promise<void> {
  return flushing(
    file,
    store.read((database) => sql`vacuum into ${path}`.execute(database)),
  );
}

async function backUpSqlite(store: Store, file: FileHandle, draft: string): Promise<void> {
  const { rows } = await store.read((database) => sql<{ journal_mode: string }>`pragma journal_mode`.execute(database));
  // Another tool may have turned on the write-ahead log. The file then lacks the latest commits, but a reader stops no writer.
  if (rows[0]?.journal_mode === "wal") return vacuumInto(store, file, draft);
  const path = `${draft}.raw`;
  const raw = storeAt(store, `sqlite:${path}`);
  try {
    await copyLiveFile(store, path);
    await vacuumInto(raw, file, draft);
  } finally {
    await raw.close();
    await rm(path, { force: true });
  }
}

/** A consistent copy of a database that may be in use, as an SQLite file. */
export function backUp(store: Store, path: string, replace: boolean): Promise<void> {
  return replaceFile(path, { replace, mode: 0o600 }, (file, draft) => {
    if (!store.isPostgres) return backUpSqlite(store, file, draft);
    const copy = storeAt(store, `sqlite:${draft}`);
    return copyArcade(store, copy).finally(() => copy.close());
  });
}
