// The queries behind a profile. Each reads a bounded number of one player's newest rows, by an index.
import { type SelectQueryBuilder, sql } from "kysely";
import type { Database, Schema } from "../../../db/schema.ts";
import { nameKey } from "../../accounts/store/names.ts";
import { type MatchRecord, selectMatches } from "../../matches/store/records.ts";
import type { ScoreTable } from "../../scores/store/score-types.ts";

/** Ranks are counted no further than this. */
export const LAST_RANK = 1000;
/** How many of a player's newest rows are looked at. */
const RECENT = 40;
const RATED_MATCHES = 200;
const DAILY_PAGE = 200;

export interface Best extends ScoreTable {
  readonly id: number;
  readonly score: number;
  readonly replay: number;
}

export interface RatingRecord {
  /** The ID of the rules. */
  readonly type: string;
  readonly rating: number;
  readonly rank: number;
  readonly wins: number;
  readonly draws: number;
  readonly losses: number;
  /** Before and after each of the latest matches, oldest first. It ends with the present rating. */
  readonly history: readonly number[];
}

interface MedalRecord {
  readonly event: string;
  readonly rules: string;
  readonly rank: number;
}

interface PlayedScore extends ScoreTable {
  readonly score: number;
  readonly replay: number;
  readonly time: number;
}

/** The players who have a profile: neither hidden, erased, banned nor linked into another. */
export function publicPlayers(database: Database): SelectQueryBuilder<Schema, "players", object> {
  return database
    .selectFrom("players")
    .where("hidden_name", "is", null)
    .where("merged_into", "is", null)
    .where(sql<boolean>`not exists (select 1 from bans where bans.player_id = players.id)`);
}

/** False for somebody who is only on the class list. Each visit leaves a route, if only the menu's empty one. */
export const HAS_COME = sql<boolean>`(players.route is not null or players.id not in (select player_id from roster))`;

/** Filters score IDs to those whose displayed name leads to the scorer's profile. */
export async function scoresWithProfiles(database: Database, ids: readonly number[]): Promise<Set<number>> {
  if (ids.length === 0) return new Set();
  const rows = await publicPlayers(database)
    .innerJoin("scores", "scores.player_id", "players.id")
    .select("scores.id")
    .where("scores.id", "in", ids)
    .where("name_key", "is not", null)
    .where(sql<boolean>`coalesce(scores.name, players.name) = players.name`)
    .execute();
  return new Set(rows.map(({ id }) => id));
}

/** Filters names to those that have a profile. */
export async function namesWithProfiles(database: Database, names: readonly string[]): Promise<Set<string>> {
  if (names.length === 0) return new Set();
  const rows = await publicPlayers(database).select("name").where("name_key", "in", names.map(nameKey)).execute();
  return new Set(rows.map(({ name }) => name));
}

function isShown(table: "best_scores" | "scores") {
  return sql<boolean>`not exists (select 1 from score_tables as listed where listed.hidden <> 0
    and listed.game = ${sql.ref(`${table}.game`)} and listed.setting = ${sql.ref(`${table}.setting`)})`;
}

function ownBests(database: Database, playerId: number) {
  return database
    .selectFrom("best_scores")
    .innerJoin("scores", "scores.id", "score_id")
    .select(["score_id as id", "best_scores.game", "best_scores.setting", "best_scores.score", "replay_id as replay"])
    .where("best_scores.player_id", "=", playerId)
    .where("period", "=", "all")
    .where("alias", "=", "")
    .where(isShown("best_scores"));
}

export function bestIn(database: Database, playerId: number, { game, setting }: ScoreTable): Promise<Best | undefined> {
  return ownBests(database, playerId)
    .where("best_scores.game", "=", game)
    .where("best_scores.setting", "=", setting)
    .executeTakeFirst();
}

/** The bests that were set last, newest first. */
export function recentBests(database: Database, playerId: number): Promise<Best[]> {
  return ownBests(database, playerId).orderBy("score_id", "desc").limit(RECENT).execute();
}

/** One more than `LAST_RANK` stands for any rank beyond it. */
async function rankAfter(database: Database, ahead: SelectQueryBuilder<Schema, never, object>): Promise<number> {
  const { count } = await database
    .selectFrom(ahead.limit(LAST_RANK).as("ahead"))
    .select(({ fn }) => fn.countAll<number>().as("count"))
    .executeTakeFirstOrThrow();
  return count + 1;
}

export function rankOf(database: Database, { game, setting, score, id }: Best): Promise<number> {
  const ahead = database
    .selectFrom("best_scores")
    .select("score_id")
    .where("period", "=", "all")
    .where("game", "=", game)
    .where("setting", "=", setting)
    .where("score", ">=", score)
    .where((row) => row("score", ">", score).or("score_id", "<", id));
  return rankAfter(database, ahead);
}

/**
 * The player's ratings in these match types. The history is computed backwards from the current rating and each match's
 * gain.
 */
export async function ratingsOf(
  database: Database,
  playerId: number,
  types: readonly string[],
): Promise<RatingRecord[]> {
  const all = await database.selectFrom("ratings").selectAll().where("player_id", "=", playerId).execute();
  const rows = types.flatMap((type) => all.filter((row) => row.type === type));
  if (rows.length === 0) return [];
  const gains = await database
    .selectFrom("match_seats")
    .innerJoin("matches", "matches.id", "match_id")
    .select(["type", "gain"])
    .where("player_id", "=", playerId)
    .where("gain", "is not", null)
    .orderBy("match_id", "desc")
    .limit(RATED_MATCHES)
    .$narrowType<{ gain: number }>()
    .execute();
  const records: RatingRecord[] = [];
  for (const { type, rating, wins, draws, losses } of rows) {
    const history = [rating];
    for (const { gain } of gains.filter((row) => row.type === type)) history.push((history.at(-1) ?? rating) - gain);
    const ahead = database
      .selectFrom("ratings")
      .select("player_id")
      .where("type", "=", type)
      .where("rating", ">=", rating)
      .where((row) => row("rating", ">", rating).or("player_id", "<", playerId));
    const rank = await rankAfter(database, ahead);
    records.push({ type, rating, rank, wins, draws, losses, history: history.reverse() });
  }
  return records;
}

/**
 * The names of the daily tables in which the player has a score, latest first. They are read lazily, a page at a time.
 */
export async function* dailySettings(database: Database, playerId: number): AsyncGenerator<string> {
  for (let before = "daily 9999"; ; ) {
    const rows = await database
      .selectFrom("best_scores")
      .select("setting")
      .where("player_id", "=", playerId)
      .where("period", "=", "all")
      .where("setting", ">", "daily 1")
      .where("setting", "<", before)
      .orderBy("setting", "desc")
      .limit(DAILY_PAGE)
      .execute();
    for (const { setting } of rows) yield setting;
    const last = rows[DAILY_PAGE - 1];
    if (!last) return;
    before = last.setting;
  }
}

/** Newest first. */
export function medalsOf(database: Database, playerId: number): Promise<MedalRecord[]> {
  return database
    .selectFrom("entrants")
    .innerJoin("events", "events.id", "event_id")
    .select(["name as event", "rules", "medal as rank"])
    .where("player_id", "=", playerId)
    .where("medal", "is not", null)
    .where("status", "=", "over")
    .orderBy("event_id", "desc")
    .limit(RECENT)
    .$narrowType<{ rank: number }>()
    .execute();
}

/** Newest first, without those that were played under another name. */
export async function recentScores(database: Database, playerId: number, name: string): Promise<PlayedScore[]> {
  const rows = await database
    .selectFrom("scores")
    .select(["game", "setting", "score", "name", "replay_id as replay", "played_at as time"])
    .select(isShown("scores").as("shown"))
    .where("player_id", "=", playerId)
    .orderBy("id", "desc")
    .limit(RECENT)
    .execute();
  return rows.filter((row) => row.shown && (row.name ?? name) === name);
}

/** The finished matches that anybody could have watched, newest first. */
export async function recentMatches(database: Database, playerId: number): Promise<MatchRecord[]> {
  const seats = await database
    .selectFrom("match_seats")
    .select("match_id")
    .where("player_id", "=", playerId)
    .orderBy("match_id", "desc")
    .limit(RECENT)
    .execute();
  if (seats.length === 0) return [];
  const ids = seats.map(({ match_id }) => match_id);
  const records = await selectMatches(database, (query) => query.where("id", "in", ids), RECENT);
  return records.filter(({ listed, hot_seat, replay_id }) => listed && !hot_seat && replay_id !== null);
}
