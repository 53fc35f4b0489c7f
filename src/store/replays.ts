import { promisify } from "node:util";
import { gunzip, gzip } from "node:zlib";
import { Failure } from "../base/failure.ts";
import type { Database } from "./schema.ts";
import type { Store } from "./store.ts";

/** Done before the transaction that stores it, to keep that short. */
export function packReplay(text: string): Promise<Uint8Array> {
  return promisify(gzip)(text);
}

export async function insertReplay(database: Database, data: Uint8Array): Promise<number> {
  return (await database.insertInto("replays").values({ data }).returning("id").executeTakeFirstOrThrow()).id;
}

export async function loadReplay(store: Store, id: number): Promise<string> {
  const row = await store.read((database) =>
    database.selectFrom("replays").select("data").where("id", "=", id).executeTakeFirst(),
  );
  if (!row) throw new Failure(`There is no replay ${id}; "arcade scores" lists the replays' numbers.`);
  return (await promisify(gunzip)(row.data)).toString("utf8");
}
