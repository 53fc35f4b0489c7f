import type { Database } from "../../../db/schema.ts";
import type { Transaction } from "../../../db/store.ts";
import { EVENTS_TOPIC, type EventRow } from "./records.ts";
import { selectState } from "./state.ts";

/** Every change to an event goes through here, so that its revision rises and all who show it look again. */
export async function touch(
  { database, announce }: Transaction,
  id: number,
  change: Partial<Omit<EventRow, "id" | "revision">> = {},
): Promise<void> {
  const event = await database
    .updateTable("events")
    .set((row) => ({ ...change, revision: row("revision", "+", 1), changed_at: Date.now() }))
    .where("id", "=", id)
    .returning("status")
    .executeTakeFirst();
  // A correction can open a knock-out again, which takes its medals back.
  if (event?.status === "over" || change.ranking !== undefined) await awardMedals(database, id);
  announce(EVENTS_TOPIC);
}

/** Like `touch`, for a change to a game that was finished before, which all who follow the event must read again. */
export async function touchHistory(transaction: Transaction, id: number): Promise<void> {
  const events = transaction.database.updateTable("events").where("id", "=", id);
  await events.set((row) => ({ corrections: row("corrections", "+", 1) })).execute();
  await touch(transaction, id);
}

/** They are stored so that a profile need not rank whole events. */
async function awardMedals(database: Database, id: number): Promise<void> {
  const { standings } = await selectState(database, id);
  const entrants = database.updateTable("entrants").where("event_id", "=", id);
  await entrants.set({ medal: null }).where("medal", "is not", null).execute();
  for (const medal of [1, 2, 3]) {
    const ids = standings.filter((standing) => standing.medal === medal).map((standing) => standing.id);
    if (ids.length > 0) await entrants.set({ medal }).where("id", "in", ids).execute();
  }
}
