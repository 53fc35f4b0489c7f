// Lists, finds and deletes stored players, for the host.
import { type Expression, type SqlBool, sql } from "kysely";
import { Failure } from "../../../base/failure.ts";
import { quote } from "../../../base/text.ts";
import { playerKey } from "../../../db/locks.ts";
import type { Database } from "../../../db/schema.ts";
import type { Store } from "../../../db/store.ts";
import { listTables } from "../../../db/tables.ts";
import { livePresence } from "../../presence/store/online-summary.ts";
import { idIn, nameKey, realName, spellingOf } from "./names.ts";
import { currentSelf, type Player, playerNamed, playerOf } from "./players.ts";

interface ListedPlayer {
  readonly id: number;
  readonly name: string;
  readonly guest: boolean;
  readonly online: boolean;
  readonly moderator: boolean;
  readonly banned: boolean;
  readonly hidden: boolean;
  readonly address: string | null;
  /** ISO 8601. */
  readonly lastSeen: string;
}

const FORGET_TIME = 24 * 60 * 60 * 1000;
/** A search covers only this many of the most recently seen players. The rest are found by exact name. */
const SEARCHED = 3000;

/** Most recently seen first. */
export async function listPlayers(store: Store, onlyOnline = false): Promise<ListedPlayer[]> {
  const rows = await store.read((database) => {
    const online = sql<boolean>`id in ${livePresence(database).select("player_id")}`;
    return database
      .selectFrom("players")
      .leftJoin("bans", "bans.player_id", "players.id")
      .select([
        "id",
        "name",
        "name_key",
        "hidden_name",
        "players.address",
        "seen_at",
        "moderator",
        "reason",
        online.as("online"),
      ])
      .where("merged_into", "is", null)
      .$if(onlyOnline, (query) => query.where(online))
      .orderBy("seen_at", "desc")
      .orderBy("id", "desc")
      .execute();
  });
  return rows.map((row) => ({
    id: row.id,
    name: realName(row),
    hidden: row.hidden_name !== null,
    guest: row.name_key === null,
    online: Boolean(row.online),
    moderator: row.moderator === 1,
    banned: row.reason !== null,
    address: row.address,
    lastSeen: new Date(row.seen_at).toISOString(),
  }));
}

function withoutAccents(text: string): string {
  return nameKey(text.normalize("NFKD").replace(/\p{M}/gu, ""));
}

/** The players whose name or full name contains the text, ignoring case and accents. Most recently seen first. */
export async function searchPlayers(
  store: Store,
  text: string,
  limit: number,
): Promise<{ id: number; name: string }[]> {
  const rows = await store.read((database) =>
    database
      .selectFrom("players")
      .select(["id", "name", "name_key", "hidden_name", "full_name"])
      .where("merged_into", "is", null)
      .orderBy("seen_at", "desc")
      .limit(SEARCHED)
      .execute(),
  );
  const wanted = withoutAccents(text);
  return rows
    .filter((row) => withoutAccents(`${realName(row)}/${row.full_name ?? ""}`).includes(wanted))
    .slice(0, limit)
    .map((row) => ({ id: row.id, name: realName(row) }));
}

/** The players with this full name on the class list, ignoring case and punctuation. */
async function listedAs(database: Database, fullName: string): Promise<Player[]> {
  const rows = await database
    .selectFrom("roster")
    .innerJoin("players", "players.id", "roster.player_id")
    .selectAll("players")
    .orderBy("id")
    .execute();
  const key = spellingOf(fullName);
  return rows.filter(({ full_name }) => full_name !== null && spellingOf(full_name) === key).map(playerOf);
}

async function onlyListedAs(store: Store, given: string): Promise<Player | undefined> {
  const listed = await store.read((database) => listedAs(database, given));
  if (listed.length > 1)
    throw new Failure(
      `Several on the class list are named ${quote(given)}; give one of ${listed.map(({ id, realName }) => `id:${id} (${realName})`).join(", ")}.`,
    );
  return listed[0];
}

/**
 * Like `findByPlayerName`, but also accepts a full name from the class list. It is therefore only for the host and
 * moderators.
 */
export async function findPlayer(store: Store, given: string): Promise<Player> {
  const named = await store.read((database) => playerNamed(database, given));
  if (named || idIn(given) !== undefined) return named ?? findByPlayerName(store, given);
  return (await onlyListedAs(store, given)) ?? findByPlayerName(store, given);
}

/** Like `findPlayer`, where a teacher means a whole name. One of two namesakes may have it as their player's name too. */
export async function findStudent(store: Store, given: string): Promise<Player> {
  return (idIn(given) === undefined && (await onlyListedAs(store, given))) || findByPlayerName(store, given);
}

/** By `id:NUMBER` or by name. A guest's name will do if only one guest has it. */
export async function findByPlayerName(store: Store, nameOrId: string): Promise<Player> {
  const id = idIn(nameOrId);
  const player = await store.read((database) =>
    id === undefined ? playerNamed(database, nameOrId) : currentSelf(database, id),
  );
  if (player) return player;
  const name = nameOrId.replace(/ \(guest\)$/, "");
  const [guest, other] = await store.read((database) =>
    database
      .selectFrom("players")
      .selectAll()
      .where((row) => row.or([row("name", "=", name), row("hidden_name", "=", name)]))
      .where("name_key", "is", null)
      .limit(2)
      .execute(),
  );
  if (guest && !other) return playerOf(guest);
  const problem = guest ? `Several guests are named ${quote(name)}` : `There is no player ${quote(nameOrId)}`;
  throw new Failure(`${problem}; give an ID from "arcade admin players", such as id:7.`);
}

/** Deletes the chosen players, except any who own a row in some table. */
export async function deleteUnusedPlayers(
  store: Store,
  database: Database,
  chosen: Expression<SqlBool>,
): Promise<void> {
  let query = database.deleteFrom("players").where(chosen);
  for (const { name, player } of await listTables(database, store.storages)) {
    if (!player) continue;
    query = query.where(
      sql<boolean>`not exists (select 1 from ${sql.table(name)} where ${sql.id(name, player)} = players.id)`,
    );
  }
  await query.execute();
}

/** Deletes guests who own no rows and were last seen over a day ago, and prunes the games' tables. */
export async function forgetGuests(store: Store): Promise<void> {
  await store.write(async (database) => {
    for (const storage of store.storages) await storage.prune?.(database);
    await deleteUnusedPlayers(store, database, sql`seen_at < ${Date.now() - FORGET_TIME}`);
  });
}

export async function markAdmitted(store: Store, playerId: number, pass: string): Promise<void> {
  await store.write(
    (database) => database.updateTable("players").set({ pass }).where("id", "=", playerId).execute(),
    [playerKey(playerId)],
  );
}
