import { playerKey } from "../../../db/locks.ts";
import type { Store } from "../../../db/store.ts";

export interface LastPlayed {
  readonly game: string;
  /** JSON, which the game's lobbies interpret. */
  readonly choices: string;
}

export async function lastPlayed(store: Store, playerId: number): Promise<LastPlayed | undefined> {
  const row = await store.read((database) =>
    database.selectFrom("players").select(["last_game", "last_choices"]).where("id", "=", playerId).executeTakeFirst(),
  );
  return row?.last_game ? { game: row.last_game, choices: row.last_choices ?? "[]" } : undefined;
}

export async function saveLastPlayed(store: Store, playerId: number, { game, choices }: LastPlayed): Promise<void> {
  await store.write(
    (database) =>
      database
        .updateTable("players")
        .set({ last_game: game, last_choices: choices })
        .where("id", "=", playerId)
        .execute(),
    [playerKey(playerId)],
  );
}
