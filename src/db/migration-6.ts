import { sql } from "kysely";
import { packReplay, replayRow, unpackJson } from "../services/replays.ts";
import type { MigrationStep } from "./migration-step.ts";
import type { Database } from "./schema.ts";

/** A replay that is smaller than this, gzipped, has no map worth moving. */
const LEAST_BYTES = 2048;

async function moveMapsOutOfReplays(database: Database): Promise<void> {
  const large = await database.selectFrom("replays").select("id").where(sql`length(data)`, ">", LEAST_BYTES).execute();
  for (const { id } of large) {
    const { data } = await database.selectFrom("replays").select("data").where("id", "=", id).executeTakeFirstOrThrow();
    const packed = await packReplay(await unpackJson(data));
    if (!packed.map) continue;
    const row = await replayRow(database, packed);
    await database.updateTable("replays").set(row).where("id", "=", id).execute();
  }
}

export const MIGRATION_6: readonly MigrationStep[] = [
  `create table score_tables (game text not null, setting text not null, plays integer not null,
     played_at bigint not null, primary key (game, setting))`,
  "insert into score_tables select game, setting, count(*), max(played_at) from scores group by game, setting",
  "create index score_tables_by_time on score_tables (played_at)",
  `create table score_counts (game text not null, setting text not null, score integer not null,
     count integer not null, primary key (game, setting, score)) without rowid`,
  "insert into score_counts select game, setting, score, count(*) from scores group by game, setting, score",
  "create index scores_by_replay on scores (replay_id)",

  "create table replay_maps (hash text primary key, data blob not null)",
  "alter table replays add column map_hash text references replay_maps",
  "alter table replays add column map_field text",
  (database) => moveMapsOutOfReplays(database as Database),
  "create index replays_by_map on replays (map_hash) where map_hash is not null",

  "alter table maps add column hidden_at bigint",

  "alter table players add column merged_into bigint",
  // The key was "linked ID to TARGET".
  `update players set merged_into = cast(substr(name_key, length('linked ' || id || ' to ') + 1) as bigint)
     where name_key like 'linked %'`,
  "update players set name_key = 'merged ' || id where merged_into is not null",
  "create index players_by_merge on players (merged_into) where merged_into is not null",
  "create index players_by_name on players (name)",
];
