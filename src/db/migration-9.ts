import { fillBestScores } from "./best-scores.ts";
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
  `create table best_scores (period text not null, game text not null, setting text not null,
     player_id bigint not null references players, alias text not null, score integer not null,
     score_id bigint not null references scores on delete cascade, played_at bigint not null,
     primary key (period, game, setting, player_id, alias))`,
  async (database) => {
    for (const statement of fillBestScores()) await statement.execute(database);
  },
  "create index best_scores_by_rank on best_scores (period, game, setting, score desc, score_id)",
  "create index best_scores_by_time on best_scores (period, played_at)",
  "create index best_scores_by_player on best_scores (player_id)",
  "create index best_scores_by_score on best_scores (score_id)",
  "create index fixtures_by_replay on fixtures (replay_id)",
  "alter table matches add column reason text",
  `update matches set reason = case ending when 'four' then 'four in a row' else 'the board is full' end
   where type = 'connect4' and ending in ('four', 'full')`,
];
