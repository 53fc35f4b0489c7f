import { sql } from "kysely";
import type { Store } from "../../../db/store.ts";
import { playerOf } from "../../accounts/store/players.ts";
import { livePresence } from "../../presence/store/online-summary.ts";

export interface PlayerCard {
  readonly id: number;
  readonly name: string;
  readonly guest: boolean;
  readonly moderator: boolean;
  readonly banned: boolean;
  readonly hidden: boolean;
  readonly address: string | null;
  readonly since: number;
  /** The ID of the game that the player is in, "" for the menu, or undefined if they are offline. */
  readonly place: string | undefined;
}

export type PlayerList = "here" | "new" | "banned" | readonly number[];

/** One player by ID, or a list. The newest names come first. */
export function describePlayers(store: Store, which: number | PlayerList, limit = 1): Promise<PlayerCard[]> {
  return store.read(async (database) => {
    if (typeof which === "object" && which.length === 0) return [];
    const sessions = await livePresence(database).select(["player_id", "game"]).orderBy("since").execute();
    const places = new Map(sessions.map(({ player_id, game }) => [player_id, game ?? ""]));
    const conditions = {
      here: sql<boolean>`id in ${livePresence(database).select("player_id")}`,
      new: sql<boolean>`named_at > 0 and hidden_name is null`,
      banned: sql<boolean>`id in (select player_id from bans)`,
    };
    const rows = await database
      .selectFrom("players")
      .leftJoin("bans", "bans.player_id", "players.id")
      .selectAll("players")
      .select("reason")
      .where(typeof which === "string" ? conditions[which] : sql<boolean>`id in (${sql.join([which].flat())})`)
      .where("merged_into", "is", null)
      .orderBy("named_at", "desc")
      .limit(limit)
      .execute();
    return rows.map((row) => {
      const { id, realName, guest, moderator, since } = playerOf(row);
      return {
        id,
        name: realName,
        guest,
        moderator,
        since,
        banned: row.reason !== null,
        hidden: row.hidden_name !== null,
        address: row.address,
        place: places.get(id),
      };
    });
  });
}
