import { ID, type MigrationStep } from "./step.ts";

/** Games from outside are stored, revision by revision, and a match names the file that it is played by. */
export const MIGRATION_14: readonly MigrationStep[] = [
  `create table outside_games (id text primary key, author_id bigint references players, remix_of text,
     created_at bigint not null)`,
  "create index outside_games_by_author on outside_games (author_id)",
  `create table game_revisions (id ${ID}, name text not null, revision integer not null, owner_id bigint references players,
     version integer not null, rules_hash text not null, source_hash text references sources, language text not null,
     manifest text, published integer not null default 0, held integer not null default 0, created_at bigint not null)`,
  "create index game_revisions_by_name on game_revisions (name, revision)",
  "create index game_revisions_by_source on game_revisions (source_hash)",
  "create index game_revisions_by_owner on game_revisions (owner_id)",
  `create table game_players (game text not null references outside_games on delete cascade,
     player_id bigint not null references players on delete cascade, plays integer not null default 0,
     liked integer not null default 0, invited integer not null default 0, primary key (game, player_id))`,
  "create index game_players_by_player on game_players (player_id)",
  "create index game_guests on game_players (game) where invited = 1",
  "alter table matches add column source text",
  "alter table matches add column date bigint",
];
