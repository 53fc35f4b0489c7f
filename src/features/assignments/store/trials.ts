// A file that arrives just before the deadline is stored only after its trial move. Until then its student has no final mark.

import { writeValue } from "../../../db/key-values.ts";
import type { Database } from "../../../db/schema.ts";
import type { Store } from "../../../db/store.ts";

const PREFIX = "hand-in on trial ";
/** A kill leaves a note behind, which counts for this long. */
const LONGEST_TRIAL = 2 * 60_000;

export function trialKey(assignmentId: number, playerId: number): string {
  return `${assignmentId} ${playerId}`;
}

/** Keeps a note of the trial in the database, where the teacher's commands see it. */
export async function duringTrial<Result>(store: Store, trial: string, work: () => Promise<Result>): Promise<Result> {
  const [key, value] = [PREFIX + trial, String(Date.now() + LONGEST_TRIAL)];
  await store.write((database) => writeValue(database, key, value), [key]);
  try {
    return await work();
  } finally {
    const forget = (database: Database): Promise<unknown> =>
      database.deleteFrom("facts").where("key", "=", key).where("value", "=", value).execute();
    await store.write(forget, [key]).catch(store.logFault);
  }
}

export async function selectTrials(database: Database): Promise<Set<string>> {
  const rows = await database.selectFrom("facts").selectAll().where("key", "like", `${PREFIX}%`).execute();
  return new Set(rows.flatMap(({ key, value }) => (Number(value) > Date.now() ? key.slice(PREFIX.length) : [])));
}
