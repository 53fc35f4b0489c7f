import { randomUUID } from "node:crypto";
import { existsSync } from "node:fs";
import { open, rename, rm } from "node:fs/promises";
import { sql } from "kysely";
import { causeOf, Failure } from "../base/failure.ts";
import { copyArcade } from "./copy.ts";
import { Store } from "./store.ts";

/** A consistent copy of a database that may be in use, as an SQLite file. The file appears whole or not at all. */
export async function backUp(store: Store, path: string, replace: boolean): Promise<void> {
  if (!replace && existsSync(path)) throw new Failure(`${path} already exists; give --replace, or another name.`);
  const draft = `${path}.${randomUUID().slice(0, 8)}.tmp`;
  try {
    const file = await open(draft, "wx", 0o600);
    try {
      const copy = new Store(store.folder, `sqlite:${draft}`);
      if (store.isPostgres) await copyArcade(store, copy).finally(() => copy.close());
      else await store.read((database) => sql`vacuum into ${draft}`.execute(database));
      await file.sync();
    } finally {
      await file.close();
    }
    await rename(draft, path);
  } catch (error) {
    await rm(draft, { force: true }).catch(() => {});
    throw error instanceof Failure ? error : new Failure(`Cannot write ${path}: ${causeOf(error)}.`);
  }
}
