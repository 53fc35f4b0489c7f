import { createHash } from "node:crypto";
import { gunzipSync, gzipSync } from "node:zlib";
import { type Kysely, sql } from "kysely";
import type { MigrationStep } from "./step.ts";

/** A replay that is smaller than this, gzipped, has no map worth moving. */
const LEAST_BYTES = 2048;
/** The longest field of a setup counts as its map if its JSON is at least this long. */
const LEAST_MAP = 512;

async function moveMapOut(database: Kysely<unknown>, id: number, data: Uint8Array): Promise<void> {
  const replay: { setup?: object | null } = JSON.parse(gunzipSync(data).toString());
  const [map] = Object.entries(replay.setup ?? {})
    .map(([field, value]) => ({ field, text: JSON.stringify(value) }))
    .sort((a, b) => b.text.length - a.text.length);
  if (!map || map.text.length < LEAST_MAP) return;
  const hash = createHash("sha256").update(map.text).digest("base64url");
  const known = await sql`select 1 from replay_maps where hash = ${hash}`.execute(database);
  if (known.rows.length === 0)
    await sql`insert into replay_maps (hash, data) values (${hash}, ${gzipSync(map.text)})`.execute(database);
  const rest = gzipSync(JSON.stringify({ ...replay, setup: { ...replay.setup, [map.field]: null } }));
  await sql`update replays set data = ${rest}, map_hash = ${hash}, map_field = ${map.field} where id = ${id}`.execute(
    database,
  );
}

async function moveMapsOutOfReplays(database: Kysely<unknown>): Promise<void> {
  const large = await sql<{ id: number }>`select id from replays where length(data) > ${LEAST_BYTES}`.execute(database);
  for (const { id } of large.rows) {
    const { rows } = await sql<{ data: Uint8Array }>`select data from replays where id = ${id}`.execute(database);
    for (const { data } of rows) await moveMapOut(database, id, data);
  }
}

export const MIGRATION_6: readonly MigrationStep[] = [
  `create table score_tables (game text not null, setting text not null, plays integer not null,
     played_at bigint not null, primary key (game, setting))`,
  "insert into score_tables select game, setting, count(*), max(played_at) from scores group by game, setting",
  "create index score_tables_by_time on score_tables (played_at)",
  "create index scores_by_replay on scores (replay_id)",

  "create table replay_maps (hash text primary key, data blob not null)",
  "alter table replays add column map_hash text references replay_maps",
  "alter table replays add column map_field text",
  moveMapsOutOfReplays,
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
