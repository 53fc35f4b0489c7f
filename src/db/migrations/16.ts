import { ID, type MigrationStep } from "./step.ts";

/** Homework: what is set, what each student has handed in, and the games that it is marked by. */
export const MIGRATION_16: readonly MigrationStep[] = [
  `create table assignments (id ${ID}, name text not null, name_key text not null unique, game text not null,
     version integer not null, source text, terms text not null, instructions text not null, secret text not null,
     due bigint not null, created_at bigint not null)`,
  `create table goals (assignment_id bigint not null references assignments on delete cascade, goal integer not null,
     level text, bot_id bigint references bots, revision integer not null, wins integer not null, games integer not null,
     points real not null, primary key (assignment_id, goal))`,
  "create index goals_by_bot on goals (bot_id)",
  `create table extensions (assignment_id bigint not null references assignments on delete cascade,
     player_id bigint not null references players, due bigint not null, primary key (assignment_id, player_id))`,
  "create index extensions_by_player on extensions (player_id)",
  `create table hand_ins (id ${ID}, assignment_id bigint not null references assignments,
     player_id bigint not null references players, bot_id bigint not null references bots, revision integer not null,
     fingerprint text not null, created_at bigint not null, practice_left integer not null, marking_left integer not null,
     seed_set integer not null default 0, sets_seen integer not null default 0, unique (assignment_id, player_id))`,
  "create index hand_ins_by_bot on hand_ins (bot_id)",
  "create index hand_ins_by_player on hand_ins (player_id)",
  "create index unmarked_hand_ins on hand_ins (marking_left) where marking_left > 0",
  `create table goal_games (hand_in_id bigint not null references hand_ins, marking integer not null, goal integer not null,
     number integer not null, revision integer not null, result text not null, trouble text,
     match_id bigint references matches, primary key (hand_in_id, marking, goal, number))`,
  "create index goal_games_by_match on goal_games (match_id)",
  "create index played_matches on matches (id) where code not in ('ladder', 'homework')",
  "create index played_matches_by_type on matches (type, id) where code not in ('ladder', 'homework')",
];
