// A hidden player's row carries a neutral name, so that no query can forget to hide the real one.

import { sql } from "kysely";
import { playerKey } from "../../../db/locks.ts";
import type { Database } from "../../../db/schema.ts";
import type { Store } from "../../../db/store.ts";
import { ERASED_NAME } from "../../accounts/store/names.ts";
import { announceName } from "../../accounts/store/players.ts";
import { hideBots } from "../../bots/store/ownership.ts";
import { worksKey } from "./policy.ts";
import { hideWithOwner, type SubmissionTable } from "./submissions.ts";

/** The IDs of hidden players, including erased players. */
export async function hiddenPlayers(database: Database): Promise<Set<number>> {
  const rows = await database.selectFrom("players").select("id").where("hidden_name", "is not", null).execute();
  return new Set(rows.map(({ id }) => id));
}

/**
 * Hides or shows a player's name and submissions, and returns whether anything changed. An erased player stays hidden.
 */
export function setHidden(
  store: Store,
  kinds: readonly SubmissionTable[],
  playerId: number,
  hidden: boolean,
): Promise<boolean> {
  return store.write(
    async (database, announce) => {
      const selves = database
        .updateTable("players")
        .where((row) => row.or([row("id", "=", playerId), row("merged_into", "=", playerId)]));
      const change = hidden
        ? selves.where("hidden_name", "is", null).set({ hidden_name: sql`name`, name: `(hidden ${playerId})` })
        : selves.where("hidden_name", "!=", ERASED_NAME).set({ name: sql`hidden_name`, hidden_name: null });
      const changed = await change.returning("id").execute();
      for (const kind of kinds) await hideWithOwner(database, kind, playerId, hidden);
      for (const { topic } of kinds) if (topic) announce(topic);
      await hideBots({ database, announce }, playerId, hidden);
      announceName(announce, playerId);
      return changed.length > 0;
    },
    [playerKey(playerId), ...kinds.map(({ table }) => worksKey(table))],
  );
}
