import { sentence } from "../../../base/text.ts";
import { playerKey } from "../../../db/locks.ts";
import type { Store } from "../../../db/store.ts";
import { ERASED_NAME } from "../../accounts/store/names.ts";
import type { Player } from "../../accounts/store/players.ts";
import { withdrawEverywhere } from "../../events/store/entrants.ts";
import { GAMES_TOPIC } from "../../gallery/store/topic.ts";
import { post } from "../../inbox/store/inbox.ts";

function banMessage(reason: string): string {
  return sentence(`You are banned from this arcade${reason === "" ? "" : `: ${reason}`}`);
}

/**
 * A guest is identified only by address, so banning a guest bars all guests at that address. `newcomers` also bars
 * unknown keys and browsers there. Other players at the address are never barred.
 */
export function ban(store: Store, player: Player, reason: string, newcomers: boolean): Promise<void> {
  return store.write(
    async (database, announce) => {
      const { address } = await database
        .selectFrom("players")
        .select("address")
        .where("id", "=", player.id)
        .executeTakeFirstOrThrow();
      const values = { reason, address: player.guest || newcomers ? address : null, bars_newcomers: Number(newcomers) };
      await database
        .insertInto("bans")
        .values({ ...values, player_id: player.id })
        .onConflict((conflict) => conflict.column("player_id").doUpdateSet(values))
        .execute();
      await withdrawEverywhere({ database, announce }, player.id);
      announce(GAMES_TOPIC);
      await post(database, announce, { to: player.id, kind: "kick", text: banMessage(reason) });
    },
    [playerKey(player.id)],
  );
}

/** Returns whether there was a ban. */
export async function unban(store: Store, playerId: number): Promise<boolean> {
  const { numDeletedRows } = await store.write(
    async (database, announce) => {
      announce(GAMES_TOPIC);
      // An erased player's keys were kept only for the ban.
      const erased = database
        .selectFrom("players")
        .select("id")
        .where("id", "=", playerId)
        .where("hidden_name", "=", ERASED_NAME);
      await database.deleteFrom("identities").where("player_id", "in", erased).execute();
      return database.deleteFrom("bans").where("player_id", "=", playerId).executeTakeFirstOrThrow();
    },
    [playerKey(playerId)],
  );
  return numDeletedRows > 0;
}

/** Why this visitor may not come in, if there is a reason. */
export async function refusalFor(
  store: Store,
  visitor: Player | "guest" | "newcomer",
  address: string,
): Promise<string | undefined> {
  const found = await store.read((database) => {
    const bans = database.selectFrom("bans").select("reason");
    if (typeof visitor === "object") return bans.where("player_id", "=", visitor.id).executeTakeFirst();
    return bans
      .where("address", "=", address)
      .where("bars_newcomers", ">=", Number(visitor === "newcomer"))
      .executeTakeFirst();
  });
  if (!found || typeof visitor === "object") return found && banMessage(found.reason);
  return `The host has banned ${visitor === "guest" ? "guests" : "new players"} from your address.`;
}
