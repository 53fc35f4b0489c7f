import { ID, type MigrationStep } from "./migration-step.ts";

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
  "create index hidden_tables on score_tables (game, setting) where hidden = 1",
  `create table host_log (id ${ID}, time bigint not null, actor text not null, actor_id bigint, action text not null,
     subject text not null, subject_id bigint, detail text not null)`,
  `create table reports (id ${ID}, time bigint not null, reporter_id bigint not null references players,
     kind text not null, subject text not null, player_id bigint references players on delete cascade, work_id bigint,
     reason text not null)`,
  "create index reports_by_reporter on reports (reporter_id)",
];
