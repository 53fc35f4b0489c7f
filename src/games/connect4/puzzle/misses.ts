// Each player's wrong moves in each day's puzzle. They are stored, so that no new start, tab or server takes them back.
import { sql } from "kysely";
import type { Database } from "../../../db/schema.ts";
import type { Storage } from "../../../db/storage.ts";
import type { Store } from "../../../db/store.ts";
import { currentSelf } from "../../../features/accounts/store/players.ts";
import type { Moderation } from "../../../features/moderation/submission-kind.ts";
import { dayOf } from "../../../features/solo/daily.ts";

declare module "../../../db/schema.ts" {
  interface Schema {
    puzzle_misses: { player_id: number; day: number; misses: number };
  }
}

async function add(database: Database, playerId: number, day: number, misses: number): Promise<void> {
  await database
    .insertInto("puzzle_misses")
    .values({ player_id: playerId, day, misses })
    .onConflict((conflict) =>
      conflict.columns(["player_id", "day"]).doUpdateSet({ misses: sql`puzzle_misses.misses + excluded.misses` }),
    )
    .execute();
}

export function addMisses(store: Store, playerId: number, day: number, misses: number): Promise<void> {
  return store.write(async (database) => {
    const player = await currentSelf(database, playerId);
    if (player && !player.erased) await add(database, player.id, day, misses);
  });
}

export function countMisses(store: Store, playerId: number, day: number): Promise<number> {
  return store.read(async (database) => {
    const row = await database
      .selectFrom("puzzle_misses")
      .select("misses")
      .where("player_id", "=", (await currentSelf(database, playerId))?.id ?? playerId)
      .where("day", "=", day)
      .executeTakeFirst();
    return row?.misses ?? 0;
  });
}

export const puzzleStorage: Storage = {
  id: "connect4",
  migrations: [
    [
      `create table puzzle_misses (player_id bigint not null references players on delete cascade,
         day integer not null, misses integer not null, primary key (player_id, day))`,
    ],
  ],
  tables: { puzzle_misses: { key: ["player_id", "day"] } },
  async mergePlayers(database, from, to) {
    const rows = await database.deleteFrom("puzzle_misses").where("player_id", "=", from).returningAll().execute();
    for (const { day, misses } of rows) await add(database, to, day, misses);
  },
  async prune(database) {
    // Yesterday's puzzle may still be open somewhere.
    await database
      .deleteFrom("puzzle_misses")
      .where("day", "<", dayOf() - 1)
      .execute();
  },
};

export const puzzleModeration: Moderation = {
  erase: (store, players) =>
    store.write((database) => database.deleteFrom("puzzle_misses").where("player_id", "in", players).execute()),
  export: async (database, players) => ({
    puzzleMisses: await database
      .selectFrom("puzzle_misses")
      .select(["day", "misses"])
      .where("player_id", "in", players)
      .execute(),
  }),
};
