import type { Transaction } from "../../../db/store.ts";
import { lockEvents, selectEvents } from "./records.ts";
import { touchHistory } from "./revision.ts";

/** A score that the host removes counts as 0 in the contest that it was made in, if there is one. */
export async function strikeFromContest(transaction: Transaction, scoreId: number): Promise<void> {
  const { database } = transaction;
  const replay = database.selectFrom("scores").select("replay_id").where("id", "=", scoreId);
  const played = database.selectFrom("fixtures").select("event_id").where("replay_id", "in", replay);
  const contests = selectEvents(database).where("format", "=", "scores").where("id", "in", played);
  for (const { id } of await lockEvents(database, contests)) {
    await database
      .updateTable("fixtures")
      .set({ points: "[0]" })
      .where("event_id", "=", id)
      .where("replay_id", "in", replay)
      .execute();
    await touchHistory(transaction, id);
  }
}
