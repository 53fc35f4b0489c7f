// A copy of reported content, which its author cannot change or remove. It is kept while an open report refers to
// it.
import { promisify } from "node:util";
import { gunzip, gzip } from "node:zlib";
import type { Database } from "../../../db/schema.ts";
import type { Store } from "../../../db/store.ts";

export interface Evidence {
  /** Identifies one revision of the content, such as "drawing 7 2". All reports of that revision share one copy. */
  readonly key: string;
  /** Opaque text, which the content's game interprets. */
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

/** Deletes the copies that no report refers to. */
export async function pruneEvidence(database: Database): Promise<void> {
  await database
    .deleteFrom("evidence")
    .where("key", "not in", database.selectFrom("reports").select("evidence"))
    .execute();
}
