import { type Kysely, sql } from "kysely";
import { ID, type MigrationStep } from "./step.ts";

/** A table of a stored map was named "NAME #DIGEST", for Snake with "level " before it, and perhaps options after it. */
async function addMapsToTables(database: Kysely<unknown>): Promise<void> {
  const maps = await sql<{
    game: string;
    name: string;
    owner_id: number;
  }>`select game, name, owner_id from maps where owner_id is not null`.execute(database);
  const owners = new Map(maps.rows.map(({ game, name, owner_id }) => [`${game} ${name}`, owner_id]));
  const tables = await sql<{ game: string; setting: string }>`select game, setting from score_tables`.execute(database);
  for (const { game, setting } of tables.rows) {
    // "classic" and "board" are Snake's own words for a board that is not stored.
    const name = (game === "snake" ? /^level (?!(?:classic|board) #)(.*) #\w{8}(,|$)/ : /^(.*) #\w{8}(,|$)/).exec(
      setting,
    )?.[1];
    const owner = owners.get(`${game} ${name}`);
    if (owner !== undefined)
      await sql`update score_tables set map_name = ${name}, map_owner_id = ${owner} where game = ${game} and setting = ${setting}`.execute(
        database,
      );
  }
}

/** Moderation. */
export const MIGRATION_10: readonly MigrationStep[] = [
  "alter table players add column hidden_name text",
  "alter table players add column name_locked integer not null default 0",
  "alter table players add column named_at bigint not null default 0",
  "create index players_by_naming on players (named_at)",
  "create index hidden_players on players (id) where hidden_name is not null",
  "alter table maps add column held integer not null default 0",
  "create index held_maps on maps (game) where held <> 0",
  "alter table score_tables add column hidden integer not null default 0",
  "create index hidden_tables on score_tables (game, setting) where hidden <> 0",
  "alter table score_tables add column map_name text",
  "alter table score_tables add column map_owner_id bigint",
  "create index tables_by_map_owner on score_tables (map_owner_id)",
  addMapsToTables,
  "alter table inbox add column about_id bigint",
  `create table host_log (id ${ID}, time bigint not null, actor text not null, actor_id bigint, action text not null,
     subject text not null, subject_id bigint, detail text not null)`,
  `create table reports (id ${ID}, time bigint not null, reporter_id bigint not null references players,
     kind text not null, subject text not null, player_id bigint references players on delete cascade, work_id bigint,
     reason text not null)`,
  "create index reports_by_reporter on reports (reporter_id)",
];
