import { gunzipSync, gzipSync } from "node:zlib";
import { type Kysely, sql } from "kysely";
import type { MigrationStep } from "./step.ts";

type Who = { player: number; twin?: number } | { bot: number };

interface Arrival {
  seat?: number;
  name?: string;
  who?: Who;
}

interface Document {
  setup?: { names?: string[] };
  who?: (Who | null)[];
  moves?: [time: number, entry: Arrival | null][];
}

interface PlayerRow {
  id: number;
  name: string;
  name_key: string | null;
  hidden_name: string | null;
  created_at: number;
}

interface SeatRow {
  seat: number;
  player_id: number | null;
  bot_id: number | null;
}

/** Each name that a player is or was shown by, with all who have it, the newest first. Guests can share a name. */
async function playersByName(database: Kysely<unknown>): Promise<Map<string, PlayerRow[]>> {
  const { rows } =
    await sql<PlayerRow>`select id, name, name_key, hidden_name, created_at from players order by id desc`.execute(
      database,
    );
  const byName = new Map<string, PlayerRow[]>();
  for (const row of rows) {
    for (const name of [row.name, ...(row.hidden_name ? [row.hidden_name] : [])]) {
      const shown = row.name_key === null ? `${name} (guest)` : name;
      if (!byName.has(shown)) byName.set(shown, []);
      byName.get(shown)?.push(row);
    }
  }
  return byName;
}

/**
 * Whoever ended in a seat is known from the match. Somebody who left an arena before its end is known only by name, and
 * "NAME 2" is a second player at NAME's keyboard unless it is a player's own name.
 */
function attribute(
  document: Document,
  seats: readonly SeatRow[],
  dropIn: boolean,
  playerNamed: (name: string) => number | undefined,
): void {
  const first = (document.setup?.names ?? []).map((name, seat): Arrival => ({ seat, name }));
  const all = [...first, ...(document.moves ?? []).flatMap(([, entry]) => (entry?.name ? entry : []))];
  const known = new Map<string | undefined, Who>();
  for (const { seat, player_id, bot_id } of seats) {
    const last = all.findLast((arrival) => arrival.seat === seat);
    const twin = dropIn && last?.name?.endsWith(" 2") && playerNamed(last.name) !== player_id ? 2 : undefined;
    const who = bot_id !== null ? { bot: bot_id } : player_id !== null ? { player: player_id, twin } : undefined;
    if (last && who) known.set(last.name, Object.assign(last, { who }).who);
  }
  const byName = (name: string): Who | undefined => {
    const player = playerNamed(name);
    return known.get(name) ?? (player === undefined ? undefined : { player });
  };
  for (const arrival of dropIn ? all : []) {
    const { name = "" } = arrival;
    const host = name.endsWith(" 2") ? byName(name.slice(0, -2)) : undefined;
    // The arena's own bots have no player.
    if (!name.endsWith(" (bot)")) arrival.who ??= byName(name) ?? (host && { ...host, twin: 2 });
  }
  for (const arrival of all) if (arrival.who) arrival.name = "?";
  document.setup = { ...document.setup, names: first.map(({ name = "" }) => name) };
  document.who = first.map(({ who }) => who ?? null);
}

/** A replay had its players' names, and now has their IDs. Release 0.1.0 stored an arena's round as scores, without a match. */
async function identifyPlayers(database: Kysely<unknown>): Promise<void> {
  const byName = await playersByName(database);
  const { rows: replays } = await sql<{ id: number; match_id: number | null; type: string; time: number }>`
    select replay_id as id, id as match_id, type, changed_at as time from matches where replay_id is not null and hot_seat = 0
    union all
    select replay_id, null, 'snake-arena', max(played_at) from scores
    where game = 'snake' and setting like 'arena%' and not exists (select 1 from matches where matches.replay_id = scores.replay_id)
    group by replay_id`.execute(database);
  for (const { id, match_id, type, time } of replays) {
    const [stored] = (await sql<{ data: Uint8Array }>`select data from replays where id = ${id}`.execute(database))
      .rows;
    const document: Document = JSON.parse(stored ? gunzipSync(stored.data).toString() : "{}");
    if (!Array.isArray(document.setup?.names)) continue;
    const { rows: seats } =
      await sql<SeatRow>`select seat, player_id, bot_id from match_seats where match_id = ${match_id ?? 0}`.execute(
        database,
      );
    const people = match_id === null || seats.some(({ player_id }) => player_id !== null);
    const playerNamed = (name: string): number | undefined =>
      byName.get(name)?.find(({ created_at }) => created_at <= Number(time))?.id;
    attribute(document, seats, type === "snake-arena" && people, playerNamed);
    await sql`update replays set data = ${gzipSync(JSON.stringify(document))} where id = ${id}`.execute(database);
  }
}

/** The terms of a plugin's match had the version. */
async function noteVersions(database: Kysely<unknown>): Promise<void> {
  const { rows } = await sql<{
    terms: string;
  }>`select distinct terms from matches where terms like '%"version":%'`.execute(database);
  for (const { terms } of rows)
    await sql`update matches set version = ${JSON.parse(terms).version} where terms = ${terms}`.execute(database);
}

/** Matches name the version of their rules and keep the ratings that they gave, and replays name players by ID. */
export const MIGRATION_12: readonly MigrationStep[] = [
  "alter table matches add column version integer not null default 1",
  "update matches set version = 2 where type = 'snake-arena'",
  noteVersions,
  "alter table match_seats add column rating integer",
  // The rating after a match is today's, less all that was gained since.
  `update match_seats set rating = past.rating from (
     select match_id, seat, ratings.rating + gain - sum(gain) over (
       partition by match_seats.player_id, matches.type order by changed_at desc, matches.id desc, seat) as rating
     from match_seats join matches on matches.id = match_id
       join ratings on ratings.player_id = match_seats.player_id and ratings.type = matches.type
     where gain is not null) as past
   where past.match_id = match_seats.match_id and past.seat = match_seats.seat`,
  "update match_seats set rating = 1200 + gain where gain is not null and rating is null",
  identifyPlayers,
  // A battle's ruleset was given by its place in a list.
  ...["standard", "wrapped", "constrictor"].map(
    (name, index) =>
      `update events set setup = replace(setup, '"ruleset":${index}', '"ruleset":"${name}"') where rules = 'snake-battle'`,
  ),
  "alter table events add column group_size integer not null default 8",
];
