import { type Selectable, type SelectQueryBuilder, sql } from "kysely";
import { coalesce } from "../../../base/coalesce.ts";
import type { Database, Schema } from "../../../db/schema.ts";
import type { Store } from "../../../db/store.ts";
import type { Options } from "../../../game/api.ts";
import type { GameDefinition } from "../../../runtime/definition.ts";
import type { Occupant } from "../../../runtime/log.ts";
import { today } from "../../../runtime/match.ts";
import type { Outcome } from "../../../runtime/outcome.ts";
import { isForfeit } from "../../../runtime/outcome.ts";
import { shownName } from "../../accounts/store/names.ts";

/** A process renews the seats of its players well within this, so that after a crash they count as empty. */
export const SEAT_TIME = 15_000;
/** A match between people is abandoned once nobody has been at it for this long. */
export const ABANDON_TIME = 10 * 60_000;

/** Codes of different kinds have different lengths, so they cannot collide. */
export const CODE_LENGTHS = { stored: 5, publicRoom: 6, soloGame: 7, seat: 8 };

/** All games of the ladder have this code, which nobody can type, since it has small letters. */
export const LADDER_CODE = "ladder";
/** Likewise for homework, whose games are only for the student, the host and moderators. */
export const HOMEWORK_CODE = "homework";

/** What was agreed before a match: the game's options, and the arcade's own such as `clock`. */
export type MatchOptions = Options;

export interface SeatRecord extends Selectable<Schema["match_seats"]> {
  /** The player's name as it is now, or the bot's. Empty for a free seat. */
  readonly name: string;
  readonly guest: boolean;
  /** While the match goes on, the player's rating now. Afterwards, the rating that it gave them. */
  readonly rating: number | null;
}

export interface MatchRecord extends Omit<Selectable<Schema["matches"]>, "terms"> {
  readonly terms: MatchOptions;
  readonly seats: readonly SeatRecord[];
}

/** A match, and which seat of it somebody has. */
export interface Seating {
  readonly id: number;
  readonly seat: number;
}

/** Announced whenever a match with this code changes. Rematches and later rounds keep the code. */
export function roomTopic(code: string): string {
  return `room ${code}`;
}

/** Held by a write that changes the match or its seats. */
export function matchKey(id: number): string {
  return `match ${id}`;
}

/** Held by a write that gives the code to a new match. */
export function codeKey(code: string): string {
  return `code ${code}`;
}

/** Equal terms give equal text. */
export function formatTerms(terms: MatchOptions): string {
  return JSON.stringify(terms, Object.keys(terms).sort());
}

/** What every new match has. */
export function matchRow(game: Pick<GameDefinition, "id" | "version" | "source">, terms: MatchOptions, seed: number) {
  const { id: type, version, source } = game;
  return {
    type,
    version,
    source,
    date: source ? today() : null,
    terms: formatTerms(terms),
    seed,
    changed_at: Date.now(),
  };
}

export function isFree({ player_id, bot }: SeatRecord): boolean {
  return player_id === null && bot === null;
}

export function isPresent({ bot, present_until }: SeatRecord): boolean {
  return bot !== null || (present_until ?? 0) > Date.now();
}

/** Whether there are people at separate terminals, who wait for each other. */
export function isBetweenPeople({ hot_seat, seats }: MatchRecord): boolean {
  return !hot_seat && seats.every(({ bot }) => bot === null);
}

/** A player who has several seats, from several terminals, gets the one that has been empty longest. */
export function seatOf({ seats }: MatchRecord, playerId: number): number | undefined {
  const own = seats.filter(({ player_id }) => player_id === playerId);
  return own.sort((a, b) => (a.present_until ?? 0) - (b.present_until ?? 0))[0]?.seat;
}

/** How a duel ended, once it has. */
export function storedOutcome({ ending, reason, seats }: MatchRecord): Outcome | undefined {
  if (ending === null) return undefined;
  const winner = seats.find(({ points }) => points === 1)?.seat;
  const loser = winner !== undefined && isForfeit(ending) ? 1 - winner : undefined;
  const places = seats.map(({ seat }) => (winner === undefined || seat === winner ? 1 : 2));
  return { ending, reason: reason ?? undefined, winner, loser, places };
}

export function computerName(level: string): string {
  return `Computer (${level})`;
}

export function occupantsOf({ seats, hot_seat }: MatchRecord): Occupant[] {
  return seats.map(({ seat, name, player_id, bot, bot_id, bot_revision }) => {
    if (hot_seat) return { name: `Player ${seat + 1}` };
    if (bot_id !== null) return { name, who: { bot: bot_id, revision: bot_revision ?? undefined } };
    return bot !== null
      ? { name: computerName(bot) }
      : { name, who: player_id === null ? undefined : { player: player_id } };
  });
}

export function namesOf(record: MatchRecord): string[] {
  return occupantsOf(record).map(({ name }) => name);
}

type Query = SelectQueryBuilder<Schema, "matches", Selectable<Schema["matches"]>>;

/** Newest first. */
export async function selectMatches(
  database: Database,
  narrow: (query: Query) => Query,
  limit = 1,
): Promise<MatchRecord[]> {
  const rows = await narrow(database.selectFrom("matches").selectAll()).orderBy("id", "desc").limit(limit).execute();
  if (rows.length === 0) return [];
  const seats = await database
    .selectFrom("match_seats")
    .innerJoin("matches", "matches.id", "match_id")
    .leftJoin("players", "players.id", "match_seats.player_id")
    .leftJoin("bots", "bots.id", "match_seats.bot_id")
    .leftJoin("ratings", (join) =>
      join.onRef("ratings.player_id", "=", "match_seats.player_id").onRef("ratings.type", "=", "matches.type"),
    )
    .selectAll("match_seats")
    .select(["players.name", "players.name_key", "bots.name as bot_name", "ratings.rating as rating_now"])
    .where(
      "match_id",
      "in",
      rows.map(({ id }) => id),
    )
    .orderBy("seat")
    .execute();
  const records = new Map(
    rows.map((row) => [row.id, { ...row, terms: JSON.parse(row.terms), seats: [] as SeatRecord[] }]),
  );
  for (const { name, name_key, bot_name, rating_now, ...seat } of seats) {
    const shown =
      name === null
        ? (bot_name ?? (seat.bot === "" ? "(removed bot)" : (seat.bot ?? "")))
        : shownName({ name, name_key });
    const rating = seat.points === null ? rating_now : seat.rating;
    records.get(seat.match_id)?.seats.push({ ...seat, rating, name: shown, guest: name !== null && name_key === null });
  }
  return [...records.values()];
}

export async function selectMatch(database: Database, id: number): Promise<MatchRecord | undefined> {
  return (await selectMatches(database, (query) => query.where("id", "=", id)))[0];
}

type Finder = (id: number) => Promise<MatchRecord | undefined>;

const finders = new WeakMap<Store, Finder>();

/** Those who ask while a read is under way share the next, since a round of an event has hundreds ask at once. */
function finderFor(store: Store): Finder {
  let batch = new Map<number, MatchRecord | undefined>();
  const read = coalesce(async () => {
    const taken = batch;
    batch = new Map();
    const narrow = (query: Query): Query => query.where("id", "in", [...taken.keys()]);
    for (const record of await store.read((database) => selectMatches(database, narrow, taken.size)))
      taken.set(record.id, record);
  });
  return async (id) => {
    const own = batch.set(id, undefined);
    await read();
    return own.get(id);
  };
}

export function findMatch(store: Store, id: number): Promise<MatchRecord | undefined> {
  const find = finders.get(store) ?? finderFor(store);
  finders.set(store, find);
  return find(id);
}

/** The last two matches with this code: the present one, and the one before it. */
export function matchesInRoom(store: Store, type: string, code: string): Promise<MatchRecord[]> {
  return store.read(async (database) => {
    const records = await selectMatches(database, (query) => query.where("code", "=", code), 2);
    return records.filter((record) => record.type === type);
  });
}

export function selectMatchesOf(
  database: Database,
  playerId: number,
  over: boolean,
  limit: number,
  type?: string,
): Promise<MatchRecord[]> {
  const seats = database.selectFrom("match_seats").select("match_id").where("player_id", "=", playerId);
  const narrow = (query: Query): Query =>
    query
      .where("id", "in", seats.where("points", over ? "is not" : "is", null))
      .$if(type !== undefined, (typed) => typed.where("type", "=", type ?? ""));
  return selectMatches(database, narrow, limit);
}

export function finishedMatches(store: Store, type: string, playerId: number, limit: number): Promise<MatchRecord[]> {
  return store.read((database) => selectMatchesOf(database, playerId, true, limit, type));
}

/** Those that have begun, of some types or of all, and of one player or of everybody, but not the ladder's or homework's. */
export function latestMatches(
  store: Store,
  { types, playerId }: { readonly types?: readonly string[]; readonly playerId?: number },
  limit: number,
): Promise<MatchRecord[]> {
  return store.read((database) => {
    const own = database
      .selectFrom("match_seats")
      .select("match_id")
      .where("player_id", "=", playerId ?? 0);
    const narrow = (query: Query): Query =>
      query
        .where("status", "!=", "open")
        // Two indexes have just this condition.
        .where(sql<boolean>`code not in (${sql.lit(LADDER_CODE)}, ${sql.lit(HOMEWORK_CODE)})`)
        .$if(types !== undefined, (typed) => typed.where("type", "in", types ?? []))
        .$if(playerId !== undefined, (seated) => seated.where("id", "in", own));
    return selectMatches(database, narrow, limit);
  });
}

/** Of one type, or of all. A rematch that the player has not agreed to is none of theirs. */
export async function unfinishedMatches(store: Store, playerId: number, type?: string): Promise<MatchRecord[]> {
  const records = await store.read((database) => selectMatchesOf(database, playerId, false, 100, type));
  return records.filter(
    ({ seats, recipient }) =>
      recipient !== null || seats.some((seat) => seat.player_id === playerId && seat.present_until !== null),
  );
}
