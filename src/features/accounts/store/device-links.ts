import { cleanCode, makeCode } from "../../../base/codes.ts";
import { Failure } from "../../../base/failure.ts";
import type { Database } from "../../../db/schema.ts";
import type { Storage } from "../../../db/storage.ts";
import type { Store, Transaction } from "../../../db/store.ts";
import { mergeInGames } from "../../../db/tables.ts";
import { mergeEntries } from "../../events/store/entrants.ts";
import { mergeGames } from "../../gallery/store/authoring.ts";
import { mergeRatings } from "../../matches/store/ratings.ts";
import { mergeMutesAndChallenges } from "../../people/store/retention.ts";
import { rebuildBests } from "../../scores/store/best-scores.ts";
import { raiseCleared } from "../../solo/store/campaign-progress.ts";
import { mergeDrafts } from "../../workshop/store/ownership.ts";
import { type Identity, type Player, playerOf, playerTopic } from "./players.ts";

export const LINK_MINUTES = 5;
export const LINK_CODE_LENGTH = 8;

/** A one-time code that lets another key or browser become this player. It replaces the player's earlier link code. */
export function createLinkCode(store: Store, playerId: number): Promise<string> {
  const code = makeCode(LINK_CODE_LENGTH);
  const now = Date.now();
  return store.write(async (database) => {
    await database
      .deleteFrom("link_codes")
      .where((row) => row.or([row("player_id", "=", playerId), row("expires_at", "<", now)]))
      .execute();
    await database
      .insertInto("link_codes")
      .values({ code, player_id: playerId, expires_at: now + LINK_MINUTES * 60_000 })
      .execute();
    return `${code.slice(0, 4)}-${code.slice(4)}`;
  });
}

/** The player's ID, and the IDs of the players who have been merged into them by a link. */
export async function selvesOf(database: Database, playerId: number): Promise<number[]> {
  const rows = await database.selectFrom("players").select("id").where("merged_into", "=", playerId).execute();
  return [playerId, ...rows.map(({ id }) => id)];
}

/** Merges a player who has no identity left into another: their data moves over, and their name becomes free. */
async function handOver(
  transaction: Transaction,
  storages: readonly Storage[],
  from: number,
  { id: to, name }: { id: number; name: string },
): Promise<void> {
  const { database } = transaction;
  await mergeEntries(transaction, from, to);
  await database.updateTable("scores").set({ player_id: to }).where("player_id", "=", from).execute();
  for (const id of [from, to]) await rebuildBests(database, id);
  await database.updateTable("score_tables").set({ map_owner_id: to }).where("map_owner_id", "=", from).execute();
  await database.updateTable("events").set({ map_owner_id: to }).where("map_owner_id", "=", from).execute();
  await database.updateTable("reports").set({ player_id: to }).where("player_id", "=", from).execute();
  await database.updateTable("maps").set({ owner_id: to }).where("owner_id", "=", from).execute();
  await database.updateTable("bots").set({ owner_id: to }).where("owner_id", "=", from).execute();
  await mergeGames(transaction, from, to);
  await mergeDrafts(transaction, from, to);
  await database.updateTable("match_seats").set({ player_id: to }).where("player_id", "=", from).execute();
  await database
    .updateTable("inbox")
    .set({ player_id: to })
    .where("player_id", "=", from)
    .where("kept", "=", 1)
    .execute();
  await mergeInGames(database, storages, from, to);
  for (const { game, cleared } of await database
    .selectFrom("progress")
    .selectAll()
    .where("player_id", "=", from)
    .execute()) {
    await raiseCleared(database, to, game, cleared);
  }
  await mergeRatings(database, from, to);
  await mergeMutesAndChallenges(database, from, to);
  // The old row stays, since a game's immutable history may refer to it. The new key cannot collide: no real name key
  // has a space.
  for (const id of await selvesOf(database, from)) {
    await database
      .updateTable("players")
      .set({ name, name_key: `merged ${id}`, merged_into: to })
      .where("id", "=", id)
      .execute();
  }
}

export function redeemLinkCode(store: Store, typed: string, current: Player, identity: Identity): Promise<Player> {
  return store.write(async (database, announce) => {
    announce(playerTopic(current.id));
    const target = await database
      .selectFrom("link_codes")
      .innerJoin("players", "players.id", "link_codes.player_id")
      .leftJoin("bans", "bans.player_id", "players.id")
      .selectAll("players")
      .where("code", "=", cleanCode(typed))
      .where("expires_at", ">=", Date.now())
      .where("bans.player_id", "is", null)
      .executeTakeFirst();
    if (!target) throw new Failure(`That code is wrong, used, or more than ${LINK_MINUTES} minutes old.`);
    if (target.id === current.id) throw new Failure("That code is your own; enter it with your other key or browser.");
    const own = await database
      .selectFrom("players")
      .select("hidden_name")
      .where("id", "=", current.id)
      .executeTakeFirst();
    // A merge would either expose hidden content or let visible content escape the hiding.
    if (target.hidden_name !== null || typeof own?.hidden_name === "string")
      throw new Failure("A moderator has hidden one of these two players, so they cannot be linked.");
    await database.deleteFrom("link_codes").where("player_id", "=", target.id).execute();
    await database
      .updateTable("identities")
      .set({ player_id: target.id })
      .where("kind", "=", identity.kind)
      .where("value", "=", identity.value)
      .execute();
    const other = await database
      .selectFrom("identities")
      .select("kind")
      .where("player_id", "=", current.id)
      .executeTakeFirst();
    if (!other) await handOver({ database, announce }, store.storages, current.id, target);
    return playerOf(target);
  });
}
