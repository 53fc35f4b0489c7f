import { sql } from "kysely";
import { Failure } from "../base/failure.ts";
import { quote } from "../base/text.ts";
import type { Store } from "../db/store.ts";
import { shownName } from "./names.ts";
import { type Player, playerNamed, playerOf } from "./players.ts";

export interface RosterEntry {
  readonly id: number;
  readonly name: string;
  readonly guest: boolean;
  readonly online: boolean;
  readonly banned: boolean;
  readonly address: string | null;
  /** ISO 8601. */
  readonly lastSeen: string;
}

/** A server renews its players' presence well within this, so that after a crash they stop counting as online. */
export const PRESENCE_TIME = 90_000;
const FORGET_TIME = 24 * 60 * 60 * 1000;

/** Most recently seen first. */
export async function listPlayers(store: Store, onlyOnline = false): Promise<RosterEntry[]> {
  const rows = await store.read((database) =>
    database
      .selectFrom("players")
      .leftJoin("bans", "bans.player_id", "players.id")
      .select(["id", "name", "name_key", "players.address", "seen_at", "online_until", "reason"])
      .where("merged_into", "is", null)
      .$if(onlyOnline, (query) => query.where("online_until", ">", Date.now()))
      .orderBy("seen_at", "desc")
      .orderBy("id", "desc")
      .execute(),
  );
  return rows.map((row) => ({
    id: row.id,
    name: shownName(row),
    guest: row.name_key === null,
    online: row.online_until > Date.now(),
    banned: row.reason !== null,
    address: row.address,
    lastSeen: new Date(row.seen_at).toISOString(),
  }));
}

export async function playerById(store: Store, id: number): Promise<Player | undefined> {
  const row = await store.read((database) =>
    database.selectFrom("players").selectAll().where("id", "=", id).executeTakeFirst(),
  );
  return row && playerOf(row);
}

/** By `id:NUMBER` or by name. A guest's name will do if only one guest has it. */
export async function findPlayer(store: Store, nameOrId: string): Promise<Player> {
  const id = /^id:(\d{1,15})$/.exec(nameOrId)?.[1];
  const player = await (id ? playerById(store, Number(id)) : store.read((database) => playerNamed(database, nameOrId)));
  if (player) return player;
  const name = nameOrId.replace(/ \(guest\)$/, "");
  const [guest, other] = await store.read((database) =>
    database
      .selectFrom("players")
      .selectAll()
      .where("name", "=", name)
      .where("name_key", "is", null)
      .limit(2)
      .execute(),
  );
  if (guest && !other) return playerOf(guest);
  const problem = guest ? `Several guests are named ${quote(name)}` : `There is no player ${quote(nameOrId)}`;
  throw new Failure(`${problem}; give an ID from "arcade admin players", such as id:7.`);
}

/** Records who is here, and from where, and who has left. */
export function recordPresence(
  store: Store,
  here: ReadonlyMap<number, string>,
  left: readonly number[],
): Promise<void> {
  const now = Date.now();
  const byAddress = new Map<string, number[]>();
  for (const [id, address] of here) (byAddress.get(address) ?? byAddress.set(address, []).get(address))?.push(id);
  return store.write(async (database) => {
    const players = database.updateTable("players");
    for (const [address, ids] of byAddress) {
      await players
        .set({ address, seen_at: now, online_until: now + PRESENCE_TIME })
        .where("id", "in", ids)
        .execute();
    }
    if (left.length > 0) await players.set({ seen_at: now, online_until: 0 }).where("id", "in", left).execute();
  });
}

/** Every column that names a player. */
const REFERENCES = [
  "identities.player_id",
  "bans.player_id",
  "scores.player_id",
  "maps.owner_id",
  "matches.first_id",
  "matches.second_id",
  "placements.player_id",
  "drawings.owner_id",
];

/** Removes the guests of more than a day ago who left nothing behind, and cooldowns that are long over. */
export async function forgetGuests(store: Store): Promise<void> {
  await store.write(async (database) => {
    await database
      .deleteFrom("turns")
      .where("time", "<", Date.now() - FORGET_TIME)
      .execute();
    let query = database.deleteFrom("players").where("seen_at", "<", Date.now() - FORGET_TIME);
    for (const column of REFERENCES) {
      query = query.where(
        sql<boolean>`not exists (select 1 from ${sql.table(column.split(".")[0] ?? "")} where ${sql.ref(column)} = players.id)`,
      );
    }
    return query.execute();
  });
}

export async function markAdmitted(store: Store, playerId: number, pass: string): Promise<void> {
  await store.write((database) => database.updateTable("players").set({ pass }).where("id", "=", playerId).execute());
}
