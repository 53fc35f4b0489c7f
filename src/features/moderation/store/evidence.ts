// A copy of what was reported, which its maker cannot change or take away. It is kept while a report of it is open.
import { promisify } from "node:util";
import { gunzip, gzip } from "node:zlib";
import type { Database } from "../../../db/schema.ts";
import type { Store } from "../../../db/store.ts";

export interface Evidence {
  /** Names this very state of the thing, such as "drawing 7 2". All reports of that state share the first one's copy. */
  readonly key: string;
  /** Text that only the thing's game understands. */
  readonly content: string;
}

export async function packEvidence({ key, content }: Evidence): Promise<{ key: string; data: Uint8Array }> {
  return { key, data: await promisify(gzip)(content) };
}

export async function loadEvidence(store: Store, key: string): Promise<string | undefined> {
  const row = await store.read((database) =>
    database.selectFrom("evidence").select("data").where("key", "=", key).executeTakeFirst(),
  );
  return row && (await promisify(gunzip)(row.data)).toString();
}

/** Deletes the copies that no report needs. */
export async function pruneEvidence(database: Database): Promise<void> {
  await database
    .deleteFrom("evidence")
    .where("key", "not in", database.selectFrom("reports").select("evidence"))
    .execute();
}
