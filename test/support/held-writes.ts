import { sql } from "kysely";
import { onTestFinished } from "vitest";
import { eventually } from "./commands.ts";

/** Starts `work`, and resolves once its first write after `skipped` has done all but commit. It commits on `release`. */
export async function holdOpen(store, work, skipped = 0) {
  let open = () => {};
  let reach = () => {};
  const gate = new Promise((resolve) => (open = resolve));
  const reached = new Promise((resolve) => (reach = resolve));
  const holding = (change) => async (database, announce) => {
    const result = await change(database, announce);
    if (skipped-- > 0) return result;
    reach();
    await gate;
    return result;
  };
  const done = work({
    read: (query) => store.read(query),
    write: (change, keys) => store.write(holding(change), keys),
    writeInSteps: (step, keys) => store.writeInSteps(holding(step), keys),
  });
  onTestFinished(open);
  await Promise.race([reached, done.then(() => Promise.reject(new Error("There was no such write to hold.")))]);
  return {
    release() {
      open();
      return done;
    },
  };
}

/** On PostgreSQL, resolves once some write waits for a lock. */
export function somebodyWaits(store) {
  const waiting = sql`select 1 from pg_locks where not granted`;
  return eventually(async () => (await store.read((database) => waiting.execute(database))).rows.length > 0);
}
