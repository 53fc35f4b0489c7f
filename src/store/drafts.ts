import { pack, type Stored, unpack } from "./drawings.ts";
import { formerGuests, type Player } from "./players.ts";
import type { Store } from "./store.ts";

const DRAFTS_KEPT = 10;

/** Without a draft, removes the one in that slot. A remote player's oldest make way for new ones. */
export async function saveDraft(
  store: Store,
  playerId: number,
  slot: string,
  draft: Stored | undefined,
  limited: boolean,
): Promise<void> {
  const row = draft && { kind: draft.kind, data: await pack(draft.content), changed_at: Date.now() };
  await store.write(async (database) => {
    const own = database.deleteFrom("drafts").where("player_id", "=", playerId);
    await own.where("slot", "=", slot).execute();
    if (!row) return;
    const newest = database
      .selectFrom("drafts")
      .select("slot")
      .where("player_id", "=", playerId)
      .orderBy("changed_at", "desc");
    if (limited) await own.where("slot", "not in", newest.limit(DRAFTS_KEPT - 1)).execute();
    await database
      .insertInto("drafts")
      .values({ ...row, player_id: playerId, slot })
      .execute();
  });
}

/** A guest takes over the drafts of those who had the same name and address, and have left. */
export async function loadDraft(
  store: Store,
  player: Player,
  address: string | undefined,
  slot: string,
): Promise<Stored | undefined> {
  const row = await store.read((database) =>
    database
      .selectFrom("drafts")
      .selectAll()
      .where("player_id", "=", player.id)
      .where("slot", "=", slot)
      .executeTakeFirst(),
  );
  if (row || !player.guest || address === undefined) return row && unpack(row);
  const inherited = await store.write((database) => {
    const former = database
      .selectFrom("drafts")
      .select("player_id")
      .where("slot", "=", slot)
      .where("player_id", "in", formerGuests(database, player, address).where("online_until", "<", Date.now()));
    return database
      .updateTable("drafts")
      .set({ player_id: player.id })
      .where("slot", "=", slot)
      .where("player_id", "=", former.orderBy("changed_at", "desc").limit(1))
      .returningAll()
      .executeTakeFirst();
  });
  return inherited && unpack(inherited);
}
