import type { Insertable } from "kysely";
import type { Schema } from "../../db/schema.ts";
import type { Store } from "../../db/store.ts";

interface LogEntry {
  /** ISO 8601. */
  readonly time: string;
  readonly actor: string;
  readonly action: string;
  readonly subject: string;
  readonly detail: string;
}

type NewEntry = Omit<Insertable<Schema["host_log"]>, "time">;

/** Returns the entry's ID. */
export async function writeLog(store: Store, entry: NewEntry): Promise<number> {
  const { id } = await store.write((database) =>
    database
      .insertInto("host_log")
      .values({ ...entry, time: Date.now() })
      .returning("id")
      .executeTakeFirstOrThrow(),
  );
  return id;
}

export async function amendLog(store: Store, id: number, changes: Partial<NewEntry>): Promise<void> {
  await store.write((database) => database.updateTable("host_log").set(changes).where("id", "=", id).execute());
}

export async function withdrawLog(store: Store, id: number): Promise<void> {
  await store.write((database) => database.deleteFrom("host_log").where("id", "=", id).execute());
}

/** The last entries, oldest first. */
export async function readLog(store: Store, limit: number): Promise<LogEntry[]> {
  const rows = await store.read((database) =>
    database.selectFrom("host_log").selectAll().orderBy("id", "desc").limit(limit).execute(),
  );
  return rows.reverse().map(({ time, actor, action, subject, detail }) => ({
    time: new Date(time).toISOString(),
    actor,
    action,
    subject,
    detail,
  }));
}
