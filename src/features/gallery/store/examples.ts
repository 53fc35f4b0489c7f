// The examples that come with the arcade are games in the gallery that have no author.

import type { Database } from "../../../db/schema.ts";
import type { Store } from "../../../db/store.ts";
import type { Manifest } from "../../../sandbox/sandbox.ts";
import { packSource } from "../../code/store/sources.ts";
import { wasPlugin } from "./authoring.ts";
import { insertRevision, PUBLISHED } from "./revisions.ts";
import { GAMES_TOPIC } from "./topic.ts";

/** The build has described each, so that listing them runs no sandbox. */
export interface Example {
  readonly source: string;
  readonly hash: string;
  readonly manifest: Manifest;
}

interface Revision {
  readonly revision: number;
  readonly published: number;
  readonly held: number;
}

/**
 * The revision that this file would be, unless it is stored already. A new one stays as hidden or unpublished as the last, and
 * a removed example stays away. So does one whose ID a player has, or a plugin with other rules has had.
 */
async function nextRevision(database: Database, { hash, manifest }: Example): Promise<Revision | undefined> {
  const id = String(manifest.facts.id);
  const known = await database
    .selectFrom("game_revisions")
    .select(["revision", "owner_id", "source_hash", "rules_hash", "published", "held"])
    .where("name", "=", id)
    .orderBy("revision", "desc")
    .execute();
  const [last] = known;
  if (!last || last.revision === 0) {
    const free = last
      ? known.every(({ rules_hash }) => rules_hash === manifest.rules)
      : !(await wasPlugin(database, id));
    return free ? { revision: 1, published: PUBLISHED.now, held: 0 } : undefined;
  }
  const stored = known.some(({ revision, source_hash }) => revision > 0 && source_hash === hash);
  if (stored || last.owner_id !== null || last.source_hash === null) return undefined;
  return { revision: last.revision + 1, published: last.published, held: last.held };
}

/** It writes only on the first start, and on the first after an upgrade that has changed one. */
export async function storeExamples(store: Store, examples: readonly Example[]): Promise<void> {
  const missing = await store.read(async (database) => {
    const revisions = await Promise.all(examples.map((example) => nextRevision(database, example)));
    return examples.filter((_, index) => revisions[index]);
  });
  if (missing.length === 0) return;
  const files = await Promise.all(missing.map(async (example) => [example, await packSource(example.source)] as const));
  await store.write(async (database, announce) => {
    const created_at = Date.now();
    for (const [example, source] of files) {
      const next = await nextRevision(database, example);
      if (!next) continue;
      const { manifest } = example;
      const game = { id: String(manifest.facts.id), author_id: null, created_at };
      if (next.revision === 1) await database.insertInto("outside_games").values(game).execute();
      await insertRevision(database, { source, language: "javascript", manifest }, { ...next, owner_id: null });
    }
    announce(GAMES_TOPIC);
  });
}
