import type { Transaction } from "../../../db/store.ts";
import { touchHistory } from "./records.ts";

/** A score that the host removes counts as 0 in the contest that it was made in, if there is one. */
export async function strikeFromContest(transaction: Transaction, scoreId: number): Promise<void> {
  const { database } = transaction;
  const struck = await database
    .updateTable("fixtures")
    .set({ points: "[0]" })
    .where("replay_id", "in", database.selectFrom("scores").select("replay_id").where("id", "=", scoreId))
    .where("event_id", "in", database.selectFrom("events").select("id").where("format", "=", "scores"))
    .returning("event_id")
    .execute();
  for (const { event_id } of struck) await touchHistory(transaction, event_id);
}
