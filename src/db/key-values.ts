import type { Database } from "./schema.ts";

export async function readValue(database: Database, key: string): Promise<string | undefined> {
  return (await database.selectFrom("facts").select("value").where("key", "=", key).executeTakeFirst())?.value;
}

export async function writeValue(database: Database, key: string, value: string): Promise<void> {
  await database
    .insertInto("facts")
    .values({ key, value })
    .onConflict((conflict) => conflict.column("key").doUpdateSet({ value }))
    .execute();
}

/** The SSH host key, where nodes share one. */
export const HOST_KEY = "host key";
