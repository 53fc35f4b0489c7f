import type { Database } from "../db/schema.ts";
import type { Store } from "../db/store.ts";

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

/** Applies one result by Elo's rule, and returns what the first player gains and the second loses. */
export async function rate(database: Database, first: number, second: number, winner: number | null): Promise<number> {
  const rows = await database.selectFrom("ratings").selectAll().where("player_id", "in", [first, second]).execute();
  const [one, two] = [first, second].map((id) => rows.find((row) => row.player_id === id));
  const expected = 1 / (1 + 10 ** (((two?.rating ?? FIRST_RATING) - (one?.rating ?? FIRST_RATING)) / 400));
  const gain = Math.round(MOST_GAIN * ((winner === null ? 0.5 : 1 - winner) - expected));
  for (const [seat, old] of [one, two].entries()) {
    const record = {
      rating: (old?.rating ?? FIRST_RATING) + (seat === 0 ? gain : -gain),
      wins: (old?.wins ?? 0) + Number(winner === seat),
      draws: (old?.draws ?? 0) + Number(winner === null),
      losses: (old?.losses ?? 0) + Number(winner === 1 - seat),
    };
    await database
      .insertInto("ratings")
      .values({ ...record, player_id: seat === 0 ? first : second })
      .onConflict((conflict) => conflict.column("player_id").doUpdateSet(record))
      .execute();
  }
  return gain;
}

export async function topRatings(store: Store, limit: number): Promise<Rating[]> {
  const rows = await store.read((database) =>
    database
      .selectFrom("ratings")
      .innerJoin("players", "players.id", "player_id")
      .select(["name", "rating", "wins", "draws", "losses"])
      .orderBy("rating", "desc")
      .orderBy("player_id")
      .limit(limit)
      .execute(),
  );
  return rows.map((row, index) => ({ rank: index + 1, ...row }));
}

/** Adds one player's record to another's. The rating is the mean of the two, weighted by their matches. */
export async function mergeRatings(database: Database, from: number, to: number): Promise<void> {
  const rows = await database.deleteFrom("ratings").where("player_id", "in", [from, to]).returningAll().execute();
  if (rows.length === 0) return;
  const sum = (value: (row: (typeof rows)[number]) => number): number =>
    rows.reduce((total, row) => total + value(row), 0);
  const played = (row: (typeof rows)[number]): number => row.wins + row.draws + row.losses;
  await database
    .insertInto("ratings")
    .values({
      player_id: to,
      rating: Math.round(sum((row) => row.rating * played(row)) / sum(played)),
      wins: sum((row) => row.wins),
      draws: sum((row) => row.draws),
      losses: sum((row) => row.losses),
    })
    .execute();
}
