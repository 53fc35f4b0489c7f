import { Missing } from "../../../base/failure.ts";
import { quote } from "../../../base/text.ts";
import type { Database } from "../../../db/schema.ts";
import type { Store } from "../../../db/store.ts";
import type { Language, Program } from "../../../sandbox/sandbox.ts";
import { releaseSources, unpackSource } from "../../code/store/sources.ts";
import type { BotRecord } from "./records.ts";

export interface Revision {
  readonly revision: number;
  readonly language: Language;
  readonly size: number;
  readonly time: number;
  /** The last that it had on the ladder. */
  readonly rating: number | null;
}

function selectRevisions(database: Database, botId: number) {
  return database.selectFrom("bot_revisions").innerJoin("sources", "hash", "source_hash").where("bot_id", "=", botId);
}

export async function loadProgram(
  store: Store,
  { id, name, revision }: Pick<BotRecord, "id" | "name" | "revision">,
): Promise<Program> {
  const row = await store.read((database) =>
    selectRevisions(database, id).select(["language", "data"]).where("revision", "=", revision).executeTakeFirst(),
  );
  if (!row) throw new Missing(`The bot ${quote(name)} has no revision ${revision}.`);
  return { language: row.language, source: await unpackSource(row.data) };
}

/** The newest first. */
export function listRevisions(store: Store, botId: number, limit: number): Promise<Revision[]> {
  return store.read((database) =>
    selectRevisions(database, botId)
      .select(["revision", "language", "size", "created_at as time", "rating"])
      .orderBy("revision", "desc")
      .limit(limit)
      .execute(),
  );
}

/** All but those that an assignment marks, or plays against. */
export async function deleteRevisions(database: Database, botId: number): Promise<void> {
  const gone = await database
    .deleteFrom("bot_revisions")
    .where("bot_id", "=", botId)
    .where("revision", "not in", database.selectFrom("hand_ins").select("revision").where("bot_id", "=", botId))
    .where("revision", "not in", database.selectFrom("goals").select("revision").where("bot_id", "=", botId))
    .returning("source_hash")
    .execute();
  await releaseSources(
    database,
    gone.map(({ source_hash }) => source_hash),
  );
}
