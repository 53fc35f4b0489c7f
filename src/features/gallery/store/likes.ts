import { playerKey } from "../../../db/locks.ts";
import type { Database } from "../../../db/schema.ts";
import type { Store } from "../../../db/store.ts";

export const LIKES_TOPIC = "likes";

/** A change that changes nothing is not announced. */
export function setLiked(store: Store, game: string, playerId: number, like: boolean): Promise<void> {
  const liked = Number(like);
  return store.write(
    async (database, announce) => {
      if ((await likedBy(database, playerId)).has(game) === like) return;
      await database
        .insertInto("game_players")
        .values({ game, player_id: playerId, liked })
        .onConflict((key) => key.columns(["game", "player_id"]).doUpdateSet({ liked }))
        .execute();
      announce(LIKES_TOPIC);
    },
    [playerKey(playerId)],
  );
}

export async function likedBy(database: Database, playerId: number): Promise<Set<string>> {
  const own = database.selectFrom("game_players").select("game").where("player_id", "=", playerId);
  return new Set((await own.where("liked", "=", 1).execute()).map(({ game }) => game));
}
