// Who is on a game's ladder, and how they stand. A new revision starts afresh.

import { sql } from "kysely";
import type { Database } from "../../../db/schema.ts";
import { type BotRecord, botsOf, competitorKey } from "../../bots/store/records.ts";
import { type Belief, type Meetings, NEWCOMER, POINTS, type Rung, ratingOf, rungBelief } from "./rating.ts";

/** A bot is settled after this many games. */
export const SETTLING_GAMES = 30;
/** A bot that is entered again may have changed, so it meets its rungs again and plays this many more. */
const RETURNING_GAMES = 15;

/** Ratings are kept apart for each version of a game's rules. */
export interface Ladder {
  readonly game: string;
  readonly version: number;
  /** The weakest first. */
  readonly rungs: readonly Rung[];
}

/** A rung, or a player's bot. */
export interface Competitor extends Belief {
  readonly key: string;
  readonly name: string;
  readonly bot?: BotRecord;
  readonly games: number;
  /** How many more games it needs. */
  readonly due: number;
  readonly meetings: Meetings;
  /** Milliseconds of its own, for all the moves of a usual game. */
  readonly pace: number;
}

export interface Standing {
  readonly rank: number;
  readonly name: string;
  /** A built-in bot has none. */
  readonly owner: string | null;
  readonly rating: number;
  /** How far off the rating may be. A built-in bot's is fixed. */
  readonly uncertainty: number;
  readonly games: number;
  readonly revision: number | null;
  readonly settled: boolean;
}

/** Announced after each game. */
export function ladderTopic(game: string): string {
  return `ladder ${game}`;
}

function rungKey(name: string): string {
  return `level ${name}`;
}

/** The rungs, and then all bots or only those given. */
export async function competitorsOf(
  database: Database,
  { game, version, rungs }: Ladder,
  only?: readonly BotRecord[],
): Promise<Competitor[]> {
  const bots = only ?? (await botsOf(database, game));
  const keys = [...rungs.map(({ name }) => rungKey(name)), ...bots.map(({ id }) => competitorKey(id))];
  const all = database.selectFrom("ladder_ratings").selectAll().where("game", "=", game).where("version", "=", version);
  const rows = await (only ? all.where("competitor", "in", keys) : all).execute();
  const stored = new Map(rows.map((row) => [row.competitor, row]));
  const ofRung = (rung: Rung): Competitor => {
    const key = rungKey(rung.name);
    const games = stored.get(key)?.games ?? 0;
    return { key, name: rung.name, ...rungBelief(rung), games, due: 0, meetings: {}, pace: 0 };
  };
  const ofBot = (bot: BotRecord): Competitor => {
    const key = competitorKey(bot.id);
    const fresh = { key, name: bot.name, bot, ...NEWCOMER, games: 0, due: SETTLING_GAMES, meetings: {}, pace: 0 };
    const row = stored.get(key);
    if (!row || (row.claim !== bot.claim && bot.revision > 0)) return fresh;
    const { mu, sigma, games, due, pace } = row;
    return row.claim === bot.claim
      ? { ...fresh, mu, sigma, games, due, pace, meetings: JSON.parse(row.meetings) }
      : { ...fresh, mu, sigma: Math.max(sigma, NEWCOMER.sigma / 2), games, due: Math.max(due, RETURNING_GAMES), pace };
  };
  return [...rungs.map(ofRung), ...bots.map(ofBot)];
}

/** The best first, and last the players' bots that have yet to play. With `most`, only so many. */
export async function rankingOf(database: Database, ladder: Ladder, most?: number): Promise<Competitor[]> {
  const isNew = ({ bot, games }: Competitor): number => Number(!!bot && games === 0);
  const leaders = most === undefined ? undefined : await leadersOf(database, ladder, most);
  const all = await competitorsOf(database, ladder, leaders);
  return all.sort((a, b) => isNew(a) - isNew(b) || b.mu - a.mu).slice(0, most);
}

function leadersOf(database: Database, { game, version }: Ladder, most: number): Promise<BotRecord[]> {
  const mu = sql`(select mu from ladder_ratings where game = ${game} and version = ${version}
    and competitor = 'bot ' || bots.id and (claim = bots.claim or bots.revision = 0))`;
  return botsOf(database, game, { first: sql`${mu} desc nulls last`, most });
}

export function standingOf(one: Competitor, index: number): Standing {
  return {
    rank: index + 1,
    name: one.name,
    owner: one.bot?.owner ?? null,
    rating: ratingOf(one),
    uncertainty: one.bot ? Math.round(POINTS * one.sigma) : 0,
    games: one.games,
    revision: one.bot?.revision || null,
    settled: one.due === 0,
  };
}

export async function standingsOf(database: Database, ladder: Ladder): Promise<Standing[]> {
  return (await rankingOf(database, ladder)).map(standingOf);
}
