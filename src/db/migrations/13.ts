import type { MigrationStep } from "./step.ts";

/** Handed-in bots, what they did in each game, and the ladder. */
export const MIGRATION_13: readonly MigrationStep[] = [
  "create table sources (hash text primary key, data blob not null, size integer not null)",
  "alter table bots rename column revision to claim",
  "alter table bots add column revision integer not null default 0",
  "create index bots_by_game on bots (game)",
  `create table bot_revisions (bot_id bigint not null references bots on delete cascade, revision integer not null,
     source_hash text not null references sources, language text not null, created_at bigint not null, rating integer,
     primary key (bot_id, revision))`,
  "create index bot_revisions_by_source on bot_revisions (source_hash)",
  "alter table match_seats add column bot_revision integer",
  "alter table match_seats add column fault text",
  "create index recent_bot_seats on match_seats (bot_id, match_id) where bot_id is not null",
  "drop index seats_by_bot",
  `create table bot_logs (match_id bigint not null references matches on delete cascade, seat integer not null,
     bot_id bigint not null references bots on delete cascade, kind text not null, data blob not null,
     primary key (match_id, seat))`,
  "create index bot_logs_by_bot on bot_logs (bot_id, kind, match_id)",
  `create table ladder_ratings (game text not null, version integer not null, competitor text not null,
     claim integer not null, mu double precision not null, sigma double precision not null, games integer not null,
     due integer not null, meetings text not null, pace integer not null, primary key (game, version, competitor))`,
];
