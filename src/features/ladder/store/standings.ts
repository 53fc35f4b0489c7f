// Who is on a game's ladder, and how they stand. A new revision starts afresh.

import type { Database } from "../../../db/schema.ts";
import { type BotRecord, botsOf, competitorKey } from "../../bots/store/records.ts";

/** A competitor is settled after this many games. */
export const SETTLING_GAMES = 30;
/** A bot that is entered again may have changed, so it plays this many more. */
const RETURNING_GAMES = 10;
const UNKNOWN = { mu: 25, sigma: 25 / 3 };

/** Ratings are kept apart for each version of a game's rules. */
export interface Ladder {
  readonly game: string;
  readonly version: number;
  /** The built-in bots. */
  readonly rungs: readonly string[];
}

/** A built-in bot, or a player's. Its strength is believed to be `mu`, give or take `sigma`. */
export interface Competitor {
  readonly key: string;
  readonly name: string;
  readonly bot?: BotRecord;
  readonly mu: number;
  readonly sigma: number;
  readonly games: number;
  /** How many more games it needs. */
  readonly due: number;
}

export interface Standing {
  readonly rank: number;
  readonly name: string;
  /** A built-in bot has none. */
  readonly owner: string | null;
  readonly rating: number;
  /** How far off the rating may be. */
  readonly uncertainty: number;
  readonly games: number;
  readonly revision: number | null;
  readonly settled: boolean;
}

/** Announced after each game. */
export function ladderTopic(game: string): string {
  return `ladder ${game}`;
}

/** A newcomer has 1200, like a person. */
export function ratingOf({ mu }: Pick<Competitor, "mu">): number {
  return Math.round(1200 + 30 * (mu - UNKNOWN.mu));
}

export async function competitorsOf(database: Database, { game, version, rungs }: Ladder): Promise<Competitor[]> {
  const rows = await database
    .selectFrom("ladder_ratings")
    .selectAll()
    .where("game", "=", game)
    .where("version", "=", version)
    .execute();
  const stored = new Map(rows.map((row) => [row.competitor, row]));
  const competitor = (key: string, name: string, bot?: BotRecord): Competitor => {
    const row = stored.get(key);
    const changed = bot !== undefined && row?.claim !== bot.claim;
    if (!row || (changed && bot.revision > 0)) return { key, name, bot, ...UNKNOWN, games: 0, due: SETTLING_GAMES };
    const { mu, sigma, games, due } = row;
    if (!changed) return { key, name, bot, mu, sigma, games, due };
    return {
      key,
      name,
      bot,
      mu,
      sigma: Math.max(sigma, UNKNOWN.sigma / 2),
      games,
      due: Math.max(due, RETURNING_GAMES),
    };
  };
  return [
    ...rungs.toReversed().map((level) => competitor(`level ${level}`, level)),
    ...(await botsOf(database, game)).map((bot) => competitor(competitorKey(bot.id), bot.name, bot)),
  ];
}

/** The best first, and last those that have yet to play. */
export async function standingsOf(database: Database, ladder: Ladder): Promise<Standing[]> {
  return (await competitorsOf(database, ladder))
    .sort((a, b) => Math.sign(b.games) - Math.sign(a.games) || b.mu - a.mu)
    .map((one, index) => ({
      rank: index + 1,
      name: one.name,
      owner: one.bot?.owner ?? null,
      rating: ratingOf(one),
      uncertainty: Math.round(30 * one.sigma),
      games: one.games,
      revision: one.bot?.revision || null,
      settled: one.due === 0,
    }));
}
