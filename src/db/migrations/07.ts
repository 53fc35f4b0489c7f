import { ID, type MigrationStep } from "./step.ts";

/** Until now every match and rating was of this type. */
const OLD_TYPE = "'connect4'";

function copySeats(seat: number, column: string, gain: string): string {
  return `insert into match_seats (match_id, seat, player_id, bot, reserved, present_until, points, gain)
    select matches.id, ${seat}, ${column}_id, case when ${column}_id is null then level end,
      case when ${column}_id is null and level is null then 0 else 1 end,
      case when ${column}_id is not null then ${column}_until end,
      case when old.status <> 'over' then null when old.ending = 'abandoned' then 0 when winner is null then 0.5
        when winner = ${seat} then 1 else 0 end,
      ${gain}
    from old_matches as old join matches on matches.code = old.code`;
}

/** Matches and ratings of any type, presence, the inbox, the bus's messages, and roles. */
export const MIGRATION_7: readonly MigrationStep[] = [
  "alter table matches rename to old_matches",
  `create table matches (id ${ID}, type text not null, code text not null, status text not null, listed integer not null,
     rated integer not null default 0, hot_seat integer not null default 0, terms text not null, seed bigint not null,
     revision integer not null default 0, played_time integer not null default 0, moves text not null default '[]',
     node text, deadline bigint, ending text, recipient text, undelivered text, replay_id bigint references replays,
     changed_at bigint not null)`,
  `create table match_seats (match_id bigint not null references matches on delete cascade, seat integer not null,
     player_id bigint references players, bot text, reserved integer not null default 0, code text, present_until bigint,
     points real, score integer, gain integer, primary key (match_id, seat)) without rowid`,
  // An offer of a rematch named nobody, so it is left behind. A match between people gets a day in which to go on.
  `insert into matches (type, code, status, listed, rated, hot_seat, terms, seed, revision, played_time, moves, deadline,
     ending, replay_id, changed_at)
   select ${OLD_TYPE}, code, status, listed, case when status = 'open' then 0 else rated end,
     case when level = 'hot seat' then 1 else 0 end,
     '{"clock":' || clock || ',"columns":' || width || ',"rows":' || height || '}', 0, revision, played_time, moves,
     case when status <> 'over' and level is null then changed_at + 86400000 end, ending, replay_id, changed_at
   from old_matches where not (status = 'open' and coalesce(pool, '') like 'rematch %') order by id`,
  "create index matches_by_code on matches (code, id)",
  copySeats(0, "first", "gain"),
  copySeats(1, "second", "-gain"),
  "drop table old_matches",
  "create index matches_by_status on matches (status, type, listed)",
  "create index matches_by_deadline on matches (deadline) where deadline is not null",
  "create index matches_undelivered on matches (undelivered) where undelivered is not null",
  "create index matches_by_replay on matches (replay_id)",
  "create index seats_by_player on match_seats (player_id, points, match_id)",
  "create index seats_by_code on match_seats (code) where code is not null",

  "alter table ratings rename to old_ratings",
  `create table ratings (player_id bigint not null references players, type text not null, rating integer not null,
     wins integer not null, draws integer not null, losses integer not null, primary key (player_id, type))`,
  `insert into ratings select player_id, ${OLD_TYPE}, rating, wins, draws, losses from old_ratings`,
  "drop table old_ratings",
  "create index ratings_by_rank on ratings (type, rating desc, player_id)",

  "drop table notices",
  "drop table bulletins",
  `create table messages (id ${ID}, node text not null, topic text not null, message text)`,
  `create table inbox (id ${ID}, player_id bigint, kind text not null, text text not null, route text,
     kept integer not null, expires_at bigint not null)`,
  "create index inbox_by_player on inbox (player_id)",
  "create index inbox_by_expiry on inbox (expires_at)",
  "create table nodes (id text primary key, until bigint not null)",
  `create table presence (node text not null, slot integer not null, since bigint not null, player_id bigint not null,
     visible integer not null, game text, listed_room text, label text, joinable integer not null,
     watchable integer not null, node_only integer not null, primary key (node, slot)) without rowid`,
  "alter table players drop column online_until",
  "alter table players add column route text",
  "alter table players add column moderator integer not null default 0",
];
