import { ID, type MigrationStep } from "./migration-step.ts";

/** Events. */
export const MIGRATION_9: readonly MigrationStep[] = [
  `create table events (id ${ID}, name text not null, name_key text not null unique, game text not null, title text not null,
     format text not null, status text not null, rules text not null, setup text not null, rounds integer,
     round integer not null default 0, duration integer not null, grace integer not null, break_time integer not null,
     seed bigint not null, due_at bigint, paused_at bigint, revision integer not null default 0, changed_at bigint not null)`,
  `create table entrants (id ${ID}, event_id bigint not null references events on delete cascade,
     player_id bigint not null references players, active integer not null default 1, seed integer,
     attempts integer not null default 0, unique (event_id, player_id))`,
  "create index entrants_by_player on entrants (player_id)",
  `create table fixtures (id ${ID}, event_id bigint not null references events on delete cascade, round integer not null,
     slot integer not null, entrants text not null, points text, start_at bigint, match_id bigint, replay_id bigint)`,
  "create index fixtures_by_round on fixtures (event_id, round)",
  "create index fixtures_by_match on fixtures (match_id)",
  "alter table matches add column grace integer",
  "alter table players add column full_name text",
  "create table roster (player_id bigint primary key references players, reference_kind text, reference text)",
];
