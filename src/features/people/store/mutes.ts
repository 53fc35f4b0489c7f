// Anybody can return as a new player. A mute or limit on a player therefore also covers the guests at their address,
// and players created there since. Older players at that address, such as classmates, are not affected.
import { type RawBuilder, sql } from "kysely";
import { Failure } from "../../../base/failure.ts";
import { formatNumber } from "../../../base/numbers.ts";
import { playerKey } from "../../../db/locks.ts";
import type { Database } from "../../../db/schema.ts";
import type { Store } from "../../../db/store.ts";
import { shownName } from "../../accounts/store/names.ts";

/** For how long a mute also holds for newcomers at the muted player's address. */
export const MUTED_ADDRESS_TIME = 24 * 60 * 60_000;
const MAX_MUTES = 200;

export type Approach = "challenges" | "phrases";

export interface Person {
  readonly id: number;
  /** As others see it. */
  readonly name: string;
}

export interface Sender extends Person {
  readonly guest: boolean;
  readonly since: number;
  readonly address: string | null;
}

export interface Mutes {
  /** Whether the player accepts challenges and phrases from people whom they have not muted. */
  readonly takes: Readonly<Record<Approach, boolean>>;
  readonly people: readonly Person[];
}

export async function senderOf(database: Database, id: number): Promise<Sender> {
  const row = await database
    .selectFrom("players")
    .select(["name", "name_key", "created_at", "address"])
    .where("id", "=", id)
    .executeTakeFirstOrThrow();
  return { id, name: shownName(row), guest: row.name_key === null, since: row.created_at, address: row.address };
}

/** A condition on a row with `address` and `made_at`: whether the player in `column` may be this sender. */
export function mayBe(sender: Sender, column: "muted_id" | "challenger_id"): RawBuilder<boolean> {
  const until = sender.guest ? Number.MAX_SAFE_INTEGER : sender.since;
  return sql<boolean>`(${sql.ref(column)} = ${sender.id}
    or (address = ${sender.address} and made_at < ${until} and made_at > ${Date.now() - MUTED_ADDRESS_TIME}))`;
}

async function takes(database: Database, playerId: number): Promise<Mutes["takes"]> {
  const row = await database
    .selectFrom("players")
    .select(["takes_challenges", "takes_phrases"])
    .where("id", "=", playerId)
    .executeTakeFirst();
  return { challenges: row?.takes_challenges === 1, phrases: row?.takes_phrases === 1 };
}

export async function listensTo(
  database: Database,
  playerId: number,
  sender: Sender,
  approach: Approach,
): Promise<boolean> {
  const mute = database.selectFrom("mutes").select("muted_id").where("player_id", "=", playerId);
  return (
    (await takes(database, playerId))[approach] && !(await mute.where(mayBe(sender, "muted_id")).executeTakeFirst())
  );
}

export async function selectMutes(database: Database, playerId: number): Promise<Mutes> {
  const rows = await database
    .selectFrom("mutes")
    .innerJoin("players", "players.id", "muted_id")
    .select(["id", "name", "name_key"])
    .where("player_id", "=", playerId)
    .orderBy("made_at")
    .orderBy("id")
    .execute();
  return { takes: await takes(database, playerId), people: rows.map((row) => ({ id: row.id, name: shownName(row) })) };
}

export async function setTakes(store: Store, playerId: number, approach: Approach, wanted: boolean): Promise<void> {
  await store.write(
    (database) =>
      database.updateTable("players").set(`takes_${approach}`, Number(wanted)).where("id", "=", playerId).execute(),
    [playerKey(playerId)],
  );
}

export function mute(store: Store, playerId: number, mutedId: number): Promise<void> {
  return store.write(
    async (database) => {
      if ((await selectMutes(database, playerId)).people.length >= MAX_MUTES)
        throw new Failure(`You have muted ${formatNumber(MAX_MUTES)} people; unmute one, or mute everybody.`);
      const values = { address: (await senderOf(database, mutedId)).address, made_at: Date.now() };
      await database
        .insertInto("mutes")
        .values({ ...values, player_id: playerId, muted_id: mutedId })
        .onConflict((key) => key.columns(["player_id", "muted_id"]).doUpdateSet(values))
        .execute();
    },
    [playerKey(playerId)],
  );
}

export async function unmute(store: Store, playerId: number, mutedId: number): Promise<void> {
  await store.write(
    (database) =>
      database.deleteFrom("mutes").where("player_id", "=", playerId).where("muted_id", "=", mutedId).execute(),
    [playerKey(playerId)],
  );
}
