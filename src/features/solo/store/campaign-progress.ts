import type { Database } from "../../../db/schema.ts";
import type { Store } from "../../../db/store.ts";

/** How many levels of a game's campaign the player has cleared. */
export async function clearedLevels(store: Store, playerId: number, game: string): Promise<number> {
  const row = await store.read((database) =>
    database
      .selectFrom("progress")
      .select("cleared")
      .where("player_id", "=", playerId)
      .where("game", "=", game)
      .executeTakeFirst(),
  );
  return row?.cleared ?? 0;
}

/** Progress never goes back. */
export async function raiseCleared(database: Database, playerId: number, game: string, cleared: number): Promise<void> {
  await database
    .insertInto("progress")
    .values({ player_id: playerId, game, cleared })
    .onConflict((conflict) =>
      conflict.columns(["player_id", "game"]).doUpdateSet({ cleared }).where("progress.cleared", "<", cleared),
    )
    .execute();
}
