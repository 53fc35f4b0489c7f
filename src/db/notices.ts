import type { Selectable } from "kysely";
import type { Database, Schema } from "./schema.ts";
import type { Store } from "./store.ts";

/** Word from the host's commands to the running servers, which poll for it. */
export type Notice = Selectable<Schema["notices"]>;

const KEPT_TIME = 60 * 60 * 1000;

export async function postNotice(
  database: Database,
  kind: Notice["kind"],
  playerId: number | null,
  text: string,
): Promise<void> {
  await database
    .deleteFrom("notices")
    .where("created_at", "<", Date.now() - KEPT_TIME)
    .execute();
  await database.insertInto("notices").values({ kind, player_id: playerId, text, created_at: Date.now() }).execute();
}

export function noticesAfter(store: Store, id: number): Promise<Notice[]> {
  return store.read((database) =>
    database.selectFrom("notices").selectAll().where("id", ">", id).orderBy("id").execute(),
  );
}
