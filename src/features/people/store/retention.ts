// Expires challenges and mutes, and handles them when a player is linked, erased or exported.
import { sql } from "kysely";
import type { Database } from "../../../db/schema.ts";
import type { Store } from "../../../db/store.ts";
import { MEMORY_TIME } from "./challenges.ts";
import { MUTED_ADDRESS_TIME } from "./mutes.ts";

/** Deletes the challenges and addresses that are too old for any rate limit or mute to use. */
export function forgetChallenges(store: Store): Promise<void> {
  return store.write(async (database) => {
    await database
      .deleteFrom("challenges")
      .where("made_at", "<", Date.now() - MEMORY_TIME)
      .execute();
    await database
      .updateTable("mutes")
      .set({ address: null })
      .where("address", "is not", null)
      .where("made_at", "<", Date.now() - MUTED_ADDRESS_TIME)
      .execute();
  });
}

export async function mergeMutesAndChallenges(database: Database, from: number, to: number): Promise<void> {
  const moved = await database
    .deleteFrom("mutes")
    .where((row) => row("player_id", "=", from).or("muted_id", "=", from))
    .returningAll()
    .execute();
  const renamed = (id: number): number => (id === from ? to : id);
  for (const row of moved) {
    const values = { ...row, player_id: renamed(row.player_id), muted_id: renamed(row.muted_id) };
    if (values.player_id !== values.muted_id)
      await database
        .insertInto("mutes")
        .values(values)
        .onConflict((key) => key.doNothing())
        .execute();
  }
  for (const column of ["challenger_id", "challenged_id"] as const)
    await database.updateTable("challenges").set(column, to).where(column, "=", from).execute();
}

/** Sent challenges stay, without a sender, so that they still count towards their recipients' limits. */
export async function eraseMutesAndChallenges(database: Database, selves: readonly number[]): Promise<void> {
  await database
    .deleteFrom("mutes")
    .where((row) => row("player_id", "in", selves).or("muted_id", "in", selves))
    .execute();
  await database.deleteFrom("challenges").where("challenged_id", "in", selves).execute();
  await database
    .updateTable("challenges")
    .set({ challenger_id: null, address: null, open_until: 0 })
    .where("challenger_id", "in", selves)
    .execute();
}

/** Without the other people's names and addresses, or who has muted this player. */
export function challengesOf(
  database: Database,
  playerId: number,
): Promise<{ role: string; type: string; status: string; time: number }[]> {
  const role = sql<string>`case when challenged_id = ${playerId} then 'challenged' else 'challenger' end`;
  return database
    .selectFrom("challenges")
    .select([role.as("role"), "type", "status", "made_at as time"])
    .where((row) => row("challenger_id", "=", playerId).or("challenged_id", "=", playerId))
    .orderBy("id")
    .execute();
}
