import type { Store } from "../../../db/store.ts";

/** How many scores the player has in each of the game's daily tables. */
export function dailyPlays(
  store: Store,
  game: string,
  playerId: number,
): Promise<{ setting: string; count: number }[]> {
  return store.read((database) =>
    database
      .selectFrom("scores")
      .select(({ fn }) => ["setting", fn.countAll<number>().as("count")])
      .where("player_id", "=", playerId)
      .where("game", "=", game)
      .where("setting", "like", "daily %")
      .groupBy("setting")
      .execute(),
  );
}
