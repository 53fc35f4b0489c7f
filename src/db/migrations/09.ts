import { fillBestScores } from "../best-scores.ts";
import { ID, type MigrationStep } from "./step.ts";

const EVENTS: readonly MigrationStep[] = [
  `create table events (id ${ID}, name text not null, name_key text not null unique, game text not null, title text not null,
     format text not null, status text not null, rules text not null, setup text not null, rounds integer,
     round integer not null default 0, duration integer not null, grace integer not null, break_time integer not null,
     seed bigint not null, due_at bigint, paused_at bigint, revision integer not null default 0, changed_at bigint not null)`,
  `create table entrants (id ${ID}, event_id bigint not null references events on delete cascade,
     player_id bigint not null references players, active integer not null default 1, seed integer,
     attempts integer not null default 0)`,
  "create index entrants_by_player on entrants (player_id)",
  `create table fixtures (id ${ID}, event_id bigint not null references events on delete cascade, round integer not null,
     slot integer not null, entrants text not null, points text, start_at bigint, match_id bigint, replay_id bigint)`,
  "create index fixtures_by_round on fixtures (event_id, round)",
  "create index fixtures_by_match on fixtures (match_id)",
  "alter table matches add column grace integer",
  "create index fixtures_by_replay on fixtures (replay_id)",
  "alter table matches add column reason text",
  `update matches set reason = case ending when 'four' then 'four in a row' else 'the board is full' end
   where type = 'connect4' and ending in ('four', 'full')`,
];

const CLASS_LIST: readonly MigrationStep[] = [
  "alter table players add column full_name text",
  "create table roster (player_id bigint primary key references players, reference_kind text, reference text)",
];

const BEST_SCORES: readonly MigrationStep[] = [
  `create table best_scores (period text not null, game text not null, setting text not null,
     player_id bigint not null references players, alias text not null, score integer not null,
     score_id bigint not null references scores on delete cascade, played_at bigint not null,
     primary key (period, game, setting, player_id, alias))`,
  async (database) => {
    for (const statement of fillBestScores()) await statement.execute(database);
  },
  "create index best_scores_by_rank on best_scores (period, game, setting, score desc, score_id, played_at)",
  "create index best_scores_by_time on best_scores (period, played_at)",
  "create index best_scores_by_player on best_scores (player_id, period, setting)",
  "create index best_scores_by_score on best_scores (score_id)",
];

const CHALLENGES: readonly MigrationStep[] = [
  `create table challenges (id ${ID}, challenger_id bigint references players on delete set null, address text,
     challenged_id bigint not null references players on delete cascade, type text not null, terms text not null,
     status text not null, made_at bigint not null, open_until bigint not null, code text)`,
  "create index challenges_by_challenged on challenges (challenged_id)",
  "create index challenges_by_challenger on challenges (challenger_id)",
  "create index challenges_by_address on challenges (address)",
  "create index challenges_by_time on challenges (made_at)",
  `create table mutes (player_id bigint not null references players on delete cascade,
     muted_id bigint not null references players on delete cascade, address text, made_at bigint not null,
     primary key (player_id, muted_id))`,
  "create index mutes_by_muted on mutes (muted_id)",
  "alter table players add column takes_challenges integer not null default 1",
  "alter table players add column takes_phrases integer not null default 1",
];

const PROFILES: readonly MigrationStep[] = [
  "alter table players add column last_game text",
  "alter table players add column last_choices text",
  "alter table entrants add column medal integer",
  "create index medals_by_player on entrants (player_id, event_id) where medal is not null",
  "drop index scores_by_player",
  "create index scores_by_player on scores (player_id, id)",
  "create index recent_seats on match_seats (player_id, match_id)",
  "create index rated_seats on match_seats (player_id, match_id) where gain is not null",
  "create index recent_bests on best_scores (player_id, period, score_id)",
];

const NODE_COUNTS: readonly MigrationStep[] = [
  "alter table nodes add column players integer not null default 0",
  "alter table nodes add column games integer not null default 0",
  "alter table nodes add column node_only_games integer not null default 0",
  "create table node_games (node text not null, game text not null, players integer not null, primary key (node, game)) without rowid",
  "create index presence_by_player on presence (player_id, node)",
  "create index presence_by_room on presence (listed_room, node) where listed_room is not null",
  "create index presence_by_age on presence (since) where visible = 1",
  "create index open_games on presence (joinable desc, since) where visible = 1 and listed_room is not null and node_only = 0",
];

const BOTS: readonly MigrationStep[] = [
  `create table bots (id ${ID}, name text not null, name_key text unique, hidden_name text, game text not null,
     owner_id bigint not null references players, node text, revision integer not null default 0,
     online_until bigint not null)`,
  "create index bots_by_owner on bots (owner_id)",
  "alter table events add column bots integer not null default 0",
  "alter table entrants add column bot_id bigint references bots",
  "create unique index entrants_by_event on entrants (event_id, bot_id)",
  "create unique index people_by_event on entrants (event_id, player_id) where bot_id is null",
  "alter table match_seats add column bot_id bigint",
  "create index seats_by_bot on match_seats (bot_id) where bot_id is not null",
  "alter table events add column map_name text",
  "alter table events add column map_owner_id bigint",
];

export const MIGRATION_9: readonly MigrationStep[] = [
  EVENTS,
  CLASS_LIST,
  BEST_SCORES,
  CHALLENGES,
  PROFILES,
  NODE_COUNTS,
  BOTS,
].flat();
