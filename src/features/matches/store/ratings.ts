import { lock, playerKey } from "../../../db/locks.ts";
import type { Database } from "../../../db/schema.ts";
import type { Store } from "../../../db/store.ts";
import { ERASED_NAME } from "../../accounts/store/names.ts";

export const FIRST_RATING = 1200;
const MOST_GAIN = 32;

export interface Rating {
  readonly rank: number;
  readonly name: string;
  readonly rating: number;
  readonly wins: number;
  readonly draws: number;
  readonly losses: number;
}

interface RatedPlayer {
  readonly playerId: number;
  /** More is better. */
  readonly result: number;
}

/**
 * Applies one match of that type by Elo's rule, and returns what each player gains. With more than two, each pair counts
 * as a match with its share of the stakes. The gains add up to nothing, unless a player has been erased meanwhile and gets none.
 */
export async function rate(
  database: Database,
  type: string,
  contestants: readonly RatedPlayer[],
): Promise<(number | null)[]> {
  if (contestants.length < 2) return [];
  const ids = contestants.map(({ playerId }) => playerId);
  await lock(database, ids.map(playerKey));
  const rows = await database
    .selectFrom("ratings")
    .selectAll()
    .where("type", "=", type)
    .where("player_id", "in", ids)
    .execute();
  const entries = contestants.map(({ playerId, result }) => {
    const {
      rating = FIRST_RATING,
      wins = 0,
      draws = 0,
      losses = 0,
    } = rows.find((row) => row.player_id === playerId) ?? {};
    return { playerId, result, rating, wins, draws, losses, gain: 0 };
  });
  for (const [index, one] of entries.entries()) {
    for (const other of entries.slice(index + 1)) {
      const expected = 1 / (1 + 10 ** ((other.rating - one.rating) / 400));
      const gain = Math.round(
        (MOST_GAIN / (entries.length - 1)) * ((Math.sign(one.result - other.result) + 1) / 2 - expected),
      );
      one.gain += gain;
      other.gain -= gain;
    }
  }
  const best = entries.filter(({ result }) => entries.every((other) => other.result <= result));
  const erased = await database
    .selectFrom("players")
    .select("id")
    .where("id", "in", ids)
    .where("hidden_name", "=", ERASED_NAME)
    .execute();
  const kept = entries.filter(({ playerId }) => !erased.some(({ id }) => id === playerId));
  for (const entry of kept) {
    const top = best.includes(entry);
    const record = {
      rating: entry.rating + entry.gain,
      wins: entry.wins + Number(top && best.length === 1),
      draws: entry.draws + Number(top && best.length > 1),
      losses: entry.losses + Number(!top),
    };
    await database
      .insertInto("ratings")
      .values({ ...record, type, player_id: entry.playerId })
      .onConflict((key) => key.columns(["player_id", "type"]).doUpdateSet(record))
      .execute();
  }
  return entries.map((entry) => (kept.includes(entry) ? entry.gain : null));
}

export async function topRatings(store: Store, type: string, limit: number): Promise<Rating[]> {
  const rows = await store.read((database) =>
    database
      .selectFrom("ratings")
      .innerJoin("players", "players.id", "player_id")
      .select(["name", "rating", "wins", "draws", "losses"])
      .where("type", "=", type)
      .orderBy("rating", "desc")
      .orderBy("player_id")
      .limit(limit)
      .execute(),
  );
  return rows.map((row, index) => ({ rank: index + 1, ...row }));
}

/** Adds one player's records to another's. The rating is the mean of the two, weighted by their matches. */
export async function mergeRatings(database: Database, from: number, to: number): Promise<void> {
  const rows = await database.deleteFrom("ratings").where("player_id", "in", [from, to]).returningAll().execute();
  type Row = (typeof rows)[number];
  const played = ({ wins, draws, losses }: Row): number => wins + draws + losses;
  for (const type of new Set(rows.map((row) => row.type))) {
    const sum = (value: (row: Row) => number): number =>
      rows.reduce((total, row) => total + (row.type === type ? value(row) : 0), 0);
    await database
      .insertInto("ratings")
      .values({
        type,
        player_id: to,
        rating: Math.round(sum((row) => row.rating * played(row)) / sum(played)),
        wins: sum((row) => row.wins),
        draws: sum((row) => row.draws),
        losses: sum((row) => row.losses),
      })
      .execute();
  }
}
