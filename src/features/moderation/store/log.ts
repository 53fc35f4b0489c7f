import type { Insertable } from "kysely";
import { type Listing, listUpTo } from "../../../base/listing.ts";
import type { Schema } from "../../../db/schema.ts";
import type { Store } from "../../../db/store.ts";

export interface LogEntry {
  /** ISO 8601. */
  readonly time: string;
  readonly actor: string;
  readonly action: string;
  readonly subject: string;
  readonly detail: string;
}

type NewEntry = Omit<Insertable<Schema["host_log"]>, "time">;

function entryKey(id: number): string {
  return `log ${id}`;
}

/** Returns the entry's ID. */
export async function writeLog(store: Store, entry: NewEntry): Promise<number> {
  const { id } = await store.write(
    (database) =>
      database
        .insertInto("host_log")
        .values({ ...entry, time: Date.now() })
        .returning("id")
        .executeTakeFirstOrThrow(),
    [],
  );
  return id;
}

export async function amendLog(store: Store, id: number, changes: Partial<NewEntry>): Promise<void> {
  await store.write(
    (database) => database.updateTable("host_log").set(changes).where("id", "=", id).execute(),
    [entryKey(id)],
  );
}

export async function withdrawLog(store: Store, id: number): Promise<void> {
  await store.write((database) => database.deleteFrom("host_log").where("id", "=", id).execute(), [entryKey(id)]);
}

/** The last entries, oldest first. */
export async function readLog(store: Store, limit: number): Promise<Listing<LogEntry>> {
  const { items: rows, more } = await listUpTo(limit, (count) =>
    store.read((database) => database.selectFrom("host_log").selectAll().orderBy("id", "desc").limit(count).execute()),
  );
  const items = rows.toReversed().map(({ time, actor, action, subject, detail }) => ({
    time: new Date(time).toISOString(),
    actor,
    action,
    subject,
    detail,
  }));
  return { items, more };
}
