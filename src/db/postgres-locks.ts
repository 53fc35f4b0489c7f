// Keyed writes take `WRITE_LOCK` in shared mode, and a write without keys takes it exclusively. Each key is a further
// advisory lock.
import { sql } from "kysely";
import type { Scope } from "./locks.ts";
import { LOCK_TIME } from "./postgres-pool.ts";
import type { Database } from "./schema.ts";

/** Any numbers would do, as long as all nodes use the same. */
const WRITE_LOCK = 0x74747963;
const QUEUE_LOCK = WRITE_LOCK + 1;
/** Milliseconds for which an exclusive write waits in one attempt, and then backs off. */
const ATTEMPT_TIME = 200;

/**
 * Later writes queue behind a waiting exclusive lock, so one slow write plus one exclusive write would stall every
 * node. An exclusive write therefore waits in short attempts, and keyed writes proceed between them. `QUEUE_LOCK` keeps
 * exclusive writes in order.
 */
const LOCK_ALL = `do $$ begin
  perform pg_advisory_xact_lock(${QUEUE_LOCK});
  perform set_config('lock_timeout', '${ATTEMPT_TIME}', true);
  for attempt in reverse ${LOCK_TIME / ATTEMPT_TIME / 2}..1 loop
    begin
      perform pg_advisory_xact_lock(${WRITE_LOCK});
      exit;
    exception when lock_not_available then
      if attempt = 1 then raise; end if;
      perform pg_sleep(${ATTEMPT_TIME / 1000});
    end;
  end loop;
  perform set_config('lock_timeout', '${LOCK_TIME}', true);
end $$`;

export async function waitForScope(transaction: Database, scope: Scope): Promise<void> {
  if (!scope) return void (await sql.raw(LOCK_ALL).execute(transaction));
  // The first row is the shared lock. A function with side effects is evaluated after the sort.
  await sql`select case when key is null then pg_advisory_xact_lock_shared(${sql.lit(WRITE_LOCK)})
      else pg_advisory_xact_lock(hashtextextended(key, 0)) end
    from unnest(${[null, ...scope]}::text[]) as key order by hashtextextended(key, 0) nulls first`.execute(transaction);
}

export async function takeFreeKeys(transaction: Database, keys: readonly string[]): Promise<string[]> {
  const { rows } = await sql<{
    place: number;
  }>`select place from unnest(${keys}::text[]) with ordinality as keys (key, place)
    where pg_try_advisory_xact_lock(hashtextextended(key, 0))`.execute(transaction);
  return rows.flatMap(({ place }) => keys[place - 1] ?? []);
}
