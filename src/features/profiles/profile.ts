// A player's profile, as the screen, the page and the command all show it.

import { Missing } from "../../base/failure.ts";
import { countOf, formatNumber } from "../../base/numbers.ts";
import { printable, quote } from "../../base/text.ts";
import type { Database } from "../../db/schema.ts";
import type { Store } from "../../db/store.ts";
import { isDuel } from "../../runtime/definition.ts";
import { nameKey, shownName } from "../accounts/store/names.ts";
import { matchGamesOf } from "../catalog/arcade-session.ts";
import { type GameEntry, listedGames } from "../catalog/game-entry.ts";
import { isErasedTable } from "../maps/map-moderation.ts";
import { type MatchRecord, storedOutcome } from "../matches/store/records.ts";
import { tableTitle } from "../scores/command.ts";
import { isTableOf } from "../scores/store/shown-tables.ts";
import { dayOf, dayOfSetting } from "../solo/daily.ts";
import {
  type Best,
  bestIn,
  dailySettings,
  HAS_COME,
  LAST_RANK,
  medalsOf,
  publicPlayers,
  type RatingRecord,
  rankOf,
  ratingsOf,
  recentBests,
  recentMatches,
  recentScores,
} from "./store/achievements.ts";

const BESTS = 10;
const REPLAYS = 10;

export const MEDAL_NAMES = ["Gold", "Silver", "Bronze"];

export interface RankedBest extends Omit<Best, "id"> {
  readonly title: string;
  readonly rank: number;
}

export interface TitledRating extends RatingRecord {
  readonly game: string;
  readonly title: string;
}

export interface RecentReplay {
  readonly game: string;
  readonly title: string;
  /** The score, or how the match ended. */
  readonly result: string;
  readonly replay: number;
  /** ISO 8601. */
  readonly time: string;
}

export interface Streak {
  /** Days in a row with a daily challenge, up to today or yesterday. */
  readonly days: number;
  readonly today: boolean;
}

export interface Profile {
  readonly name: string;
  /** ISO 8601. */
  readonly since: string;
  readonly streak: Streak;
  readonly bests: readonly RankedBest[];
  readonly ratings: readonly TitledRating[];
  readonly medals: readonly { readonly event: string; readonly rank: number }[];
  readonly replays: readonly RecentReplay[];
}

export function formatRank(rank: number): string {
  return rank > LAST_RANK ? `${formatNumber(LAST_RANK)}+` : formatNumber(rank);
}

export function describeStreak({ days, today }: Streak): string {
  return days === 0 ? "No daily streak" : `Daily streak: ${countOf(days, "day")}${today ? "" : ", not yet today"}`;
}

export function describeRecord({ wins, draws, losses }: RatingRecord): string {
  return `won ${formatNumber(wins)}, drew ${formatNumber(draws)}, lost ${formatNumber(losses)}`;
}

async function streakOf(database: Database, playerId: number): Promise<Streak> {
  const now = dayOf();
  const played = new Set<number>();
  let earliest = now;
  for await (const setting of dailySettings(database, playerId)) {
    const day = dayOfSetting(setting);
    if (day === undefined || day > now) continue;
    if (day < earliest - 1) break;
    played.add(day);
    earliest = day;
  }
  return { days: played.size, today: played.has(now) };
}

/** The games' main tables, and then those in which a best was set last. Of the daily ones, only today's. */
async function bestsOf(
  database: Database,
  playerId: number,
  games: readonly GameEntry[],
  limit: number,
): Promise<RankedBest[]> {
  const found = new Map<number, Best>();
  for (const { id, mainSetting } of listedGames(games)) {
    const best = mainSetting && (await bestIn(database, playerId, { game: id, setting: mainSetting }));
    if (best) found.set(best.id, best);
  }
  for (const best of found.size < limit ? await recentBests(database, playerId) : []) {
    const current = (dayOfSetting(best.setting) ?? dayOf()) === dayOf();
    if (current && !isErasedTable(best) && isTableOf(games, best)) found.set(best.id, best);
  }
  const ranked: RankedBest[] = [];
  for (const best of [...found.values()].slice(0, limit)) {
    const { game, setting, score, replay } = best;
    ranked.push({ game, setting, title: tableTitle(games, best), score, rank: await rankOf(database, best), replay });
  }
  return ranked;
}

async function titledRatings(
  database: Database,
  playerId: number,
  games: readonly GameEntry[],
): Promise<TitledRating[]> {
  const types = new Map(matchGamesOf(games).map((type) => [type.id, type]));
  return (await ratingsOf(database, playerId, [...types.keys()])).map((record) => {
    const { game = "", title = "" } = types.get(record.type) ?? {};
    return { game, title, ...record };
  });
}

function matchReplay(games: readonly GameEntry[], record: MatchRecord, playerId: number): RecentReplay[] {
  const type = matchGamesOf(games).find(({ id }) => id === record.type);
  const other = record.seats.find(({ player_id }) => player_id !== playerId);
  const outcome = storedOutcome(record);
  // A real-time round is listed by its score.
  if (!type || !isDuel(type) || !other || !outcome || outcome.ending === "abandoned") return [];
  return [
    {
      game: type.game,
      title: `${type.title} v ${other.bot === null || other.bot_id !== null ? other.name : `the computer (${other.bot})`}`,
      result: outcome.winner === undefined ? "drew" : outcome.winner === other.seat ? "lost" : "won",
      replay: record.replay_id ?? 0,
      time: new Date(record.changed_at).toISOString(),
    },
  ];
}

async function replaysOf(
  database: Database,
  player: { readonly id: number; readonly name: string },
  games: readonly GameEntry[],
): Promise<RecentReplay[]> {
  const scores = (await recentScores(database, player.id, player.name))
    .filter((score) => !isErasedTable(score) && isTableOf(games, score))
    .map((score) => ({
      game: score.game,
      title: tableTitle(games, score),
      result: formatNumber(score.score),
      replay: score.replay,
      time: new Date(score.time).toISOString(),
    }));
  const matches = (await recentMatches(database, player.id)).flatMap((record) => matchReplay(games, record, player.id));
  return [...scores, ...matches].sort((a, b) => b.replay - a.replay).slice(0, REPLAYS);
}

/** By ID or by name, with what they have done in these games. A guest holds no name, so is only found by ID. */
export function loadProfile(store: Store, who: number | string, games: readonly GameEntry[]): Promise<Profile> {
  return store.read(async (database) => {
    const players = publicPlayers(database).select(["id", "name", "name_key", "created_at"]);
    const player = await (typeof who === "number"
      ? players.where("id", "=", who)
      : players.where("name_key", "=", nameKey(printable(who))).where(HAS_COME)
    ).executeTakeFirst();
    // The words are the same for a hidden or banned player, or a pupil who never came, as for nobody.
    if (!player) throw new Missing(`There is no profile ${typeof who === "number" ? "to show" : `of ${quote(who)}`}.`);
    const isOpen = (rulesId: string): boolean =>
      games.some(({ definitions }) => definitions.some(({ id }) => id === rulesId));
    return {
      name: shownName(player),
      since: new Date(player.created_at).toISOString(),
      streak: await streakOf(database, player.id),
      bests: await bestsOf(database, player.id, games, BESTS),
      ratings: await titledRatings(database, player.id, games),
      medals: (await medalsOf(database, player.id)).flatMap(({ event, rules, rank }) =>
        isOpen(rules) ? { event, rank } : [],
      ),
      replays: await replaysOf(database, player, games),
    };
  });
}

/** The player's own best in one game, or else their rating, in a line. */
export function describeOwnBest(store: Store, playerId: number, game: GameEntry): Promise<string> {
  if (game.definitions.length === 0) return Promise.resolve("");
  return store.read(async (database) => {
    const [best] = await bestsOf(database, playerId, [game], 1);
    const where = best?.setting === game.mainSetting ? "" : ` in ${best?.setting}`;
    if (best) return `Your best: ${formatNumber(best.score)}, rank ${formatRank(best.rank)}${where}`;
    const [rating] = await titledRatings(database, playerId, [game]);
    return rating ? `Your rating: ${rating.rating}, rank ${formatRank(rating.rank)}` : "";
  });
}
