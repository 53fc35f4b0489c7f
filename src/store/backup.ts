import { sql } from "kysely";
import { copyArcade } from "./copy.ts";
import { replaceFile } from "./replace-file.ts";
import { Store } from "./store.ts";

/** A consistent copy of a database that may be in use, as an SQLite file. */
export function backUp(store: Store, path: string, replace: boolean): Promise<void> {
  return replaceFile(path, { replace, mode: 0o600 }, (_file, draft) => {
    if (!store.isPostgres) return store.read((database) => sql`vacuum into ${draft}`.execute(database));
    const copy = new Store(store.folder, `sqlite:${draft}`);
    return copyArcade(store, copy).finally(() => copy.close());
  });
}
