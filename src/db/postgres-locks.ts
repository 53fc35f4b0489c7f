// A write with keys shares the one lock that a write without any has alone. Each key is an advisory lock of its own.
import { sql } from "kysely";
import type { Scope } from "./locks.ts";
import { LOCK_TIME } from "./postgres-pool.ts";
import type { Database } from "./schema.ts";

/** Any numbers would do, as long as all nodes use the same. */
const WRITE_LOCK = 0x74747963;
const QUEUE_LOCK = WRITE_LOCK + 1;
/** How long a write without keys waits at a time, and then stands back. */
const ATTEMPT_TIME = 200;

/**
 * All who come later queue behind a waiter, so one slow write and one that waits for everything would stop every node.
 * This waits in spells, and between them the others go on. The first lock keeps such writes in their order.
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
