import { MIGRATION_6 } from "./06.ts";
import { MIGRATION_7 } from "./07.ts";
import { MIGRATION_8 } from "./08.ts";
import { MIGRATION_9 } from "./09.ts";
import { MIGRATION_10 } from "./10.ts";
import { MIGRATION_11 } from "./11.ts";
import { MIGRATION_12 } from "./12.ts";
import { MIGRATION_13 } from "./13.ts";
import { MIGRATION_14 } from "./14.ts";
import { MIGRATION_15 } from "./15.ts";
import { MIGRATION_16 } from "./16.ts";
import { MIGRATION_17 } from "./17.ts";
import { ID, type MigrationStep } from "./step.ts";

/** Each is a list of statements. A released migration never changes: a change of schema is a new one at the end. */
export const MIGRATIONS: readonly (readonly MigrationStep[])[] = [
  [
    "create table migrations (number integer primary key)",
    "create table facts (key text primary key, value text not null)",
    `create table players (id ${ID}, name text not null, name_key text unique, settings text not null,
       created_at bigint not null, seen_at bigint not null)`,
    `create table identities (kind text not null, value text not null,
       player_id bigint not null references players on delete cascade, primary key (kind, value))`,
    "create index identities_by_player on identities (player_id)",
    `create table replays (id ${ID}, data blob not null)`,
    `create table scores (id ${ID}, game text not null, setting text not null, score integer not null,
       player_id bigint not null references players, name text, replay_id bigint not null references replays,
       played_at bigint not null)`,
    "create index scores_by_rank on scores (game, setting, score desc, id)",
    "create index scores_by_player on scores (player_id)",
    `create table maps (id ${ID}, game text not null, name text not null, width integer not null,
       height integer not null, coins integer not null, owner_id bigint references players, unique (game, name))`,
    `create table map_lines (map_id bigint not null references maps on delete cascade, y integer not null,
       text text not null, primary key (map_id, y))`,
    `create table coins (map_id bigint not null references maps on delete cascade, x integer not null,
       y integer not null, primary key (map_id, y, x)) without rowid`,
  ],
  [
    "alter table players add column online_until bigint not null default 0",
    "alter table players add column address text",
    "alter table players add column pass text",
    `create table link_codes (code text primary key, player_id bigint not null references players on delete cascade,
       expires_at bigint not null)`,
    `create table bans (player_id bigint primary key references players, reason text not null, address text,
       bars_newcomers integer not null)`,
    `create table notices (id ${ID}, kind text not null, player_id bigint, text text not null, created_at bigint not null)`,
    "create index maps_by_owner on maps (owner_id)",
  ],
  [
    `create table matches (id ${ID}, code text not null unique, status text not null, pool text, level text,
       listed integer not null, rated integer not null default 0, height integer not null, width integer not null,
       clock integer not null, first_id bigint references players, second_id bigint references players,
       first_until bigint not null, second_until bigint not null default 0, revision integer not null default 0,
       played_time integer not null default 0, moves text not null default '[]', ending text, winner integer,
       gain integer, replay_id bigint references replays, changed_at bigint not null)`,
    "create index matches_by_status on matches (status, pool)",
    "create index matches_by_first on matches (first_id)",
    "create index matches_by_second on matches (second_id)",
    `create table ratings (player_id bigint primary key references players, rating integer not null,
       wins integer not null, draws integer not null, losses integer not null)`,
  ],
  [
    `create table canvases (id integer primary key, width integer not null, height integer not null,
       frozen integer not null default 0, count integer not null default 0, changed_at bigint not null default 0)`,
    "insert into canvases (id, width, height) values (1, 100, 100)",
    `create table placements (canvas_id integer not null references canvases, number integer not null,
       x integer not null, y integer not null, glyph integer not null, color integer not null,
       player_id bigint references players, origin integer, time bigint not null, primary key (canvas_id, number)) without rowid`,
    "create index placements_by_cell on placements (canvas_id, x, y, number)",
    "create index placements_by_player on placements (player_id)",
    `create table snapshots (canvas_id integer not null references canvases, number integer not null,
       time bigint not null, data blob not null, primary key (canvas_id, number))`,
    `create table rollbacks (canvas_id integer not null references canvases,
       player_id bigint not null references players on delete cascade, through integer not null, primary key (canvas_id, player_id))`,
    "create table turns (key text primary key, time bigint not null)",
    "create table bulletins (author text primary key, topic text not null, items text not null, until bigint not null)",
    `create table drawings (id ${ID}, owner_id bigint not null references players, name text not null, kind text not null,
       public_name text unique, width integer not null, height integer not null, changed_at bigint not null,
       data blob not null, unique (owner_id, name))`,
    `create table drafts (player_id bigint not null references players on delete cascade, slot text not null,
       kind text not null, changed_at bigint not null, data blob not null, primary key (player_id, slot))`,
  ],
  [
    `create table progress (player_id bigint not null references players on delete cascade, game text not null,
       cleared integer not null, primary key (player_id, game))`,
  ],
  MIGRATION_6,
  MIGRATION_7,
  MIGRATION_8,
  MIGRATION_9,
  MIGRATION_10,
  MIGRATION_11,
  MIGRATION_12,
  MIGRATION_13,
  MIGRATION_14,
  MIGRATION_15,
  MIGRATION_16,
  MIGRATION_17,
];
