// A replay's map is most of its size, and is the same for every play. So it is stored apart, once, by its hash.

import { createHash } from "node:crypto";
import { promisify } from "node:util";
import { gunzip, gzip } from "node:zlib";
import { Missing } from "../../../base/failure.ts";
import { memo } from "../../../base/memo.ts";
import { lock, lockAll } from "../../../db/locks.ts";
import type { Database } from "../../../db/schema.ts";
import type { Store } from "../../../db/store.ts";
import { decodeReplay, encodeReplay, type ReplayDocument } from "./replay-json.ts";
import { withoutNames } from "./replay-names.ts";

/** A field of the setup counts as the map if its JSON is at least this long. */
const LEAST_MAP = 512;

interface PackedMap {
  readonly hash: string;
  readonly data: Uint8Array;
  readonly size: number;
}

export interface PackedReplay {
  readonly data: Uint8Array;
  readonly map?: PackedMap & { readonly field: string };
}

async function packValue(value: unknown): Promise<PackedMap | undefined> {
  const text = JSON.stringify(value) ?? "";
  if (text.length < LEAST_MAP) return undefined;
  return {
    hash: createHash("sha256").update(text).digest("base64url"),
    data: await promisify(gzip)(text),
    size: text.length,
  };
}

/** All who play a map share one list of its lines, so that is packed once. */
const packShared = memo(packValue);

/** Done before the transaction that stores it, to keep that short. */
export async function packReplay(named: ReplayDocument): Promise<PackedReplay> {
  const document = withoutNames(named);
  const setup = typeof document.setup === "object" ? { ...document.setup } : {};
  let map: PackedReplay["map"];
  for (const [field, value] of Object.entries(setup)) {
    const packed = await (typeof value === "object" && value !== null ? packShared(value) : packValue(value));
    if (packed && packed.size > (map?.size ?? 0)) map = { ...packed, field };
  }
  const rest = map ? { ...document, setup: { ...setup, [map.field]: null } } : document;
  return { data: await promisify(gzip)(await encodeReplay(rest)), map };
}

/** Stores the replay's map if it is new, and returns the replay's row. */
async function replayRow(
  database: Database,
  { data, map }: PackedReplay,
): Promise<{ data: Uint8Array; map_hash?: string; map_field?: string }> {
  if (!map) return { data };
  const known = await database.selectFrom("replay_maps").select("hash").where("hash", "=", map.hash).executeTakeFirst();
  if (!known) {
    await lock(database, [`replay map ${map.hash}`]);
    await database
      .insertInto("replay_maps")
      .values({ hash: map.hash, data: map.data })
      .onConflict((key) => key.column("hash").doNothing())
      .execute();
  }
  return { data, map_hash: map.hash, map_field: map.field };
}

export async function insertReplay(database: Database, replay: PackedReplay): Promise<number> {
  const row = await replayRow(database, replay);
  return (await database.insertInto("replays").values(row).returning("id").executeTakeFirstOrThrow()).id;
}

/** What is left of a replay whose map has been erased. */
export const ERASED_REPLAY: ReplayDocument = { erased: true };

export async function replaceReplay(database: Database, id: number, replay: PackedReplay): Promise<void> {
  const before = await database.selectFrom("replays").select("map_hash").where("id", "=", id).executeTakeFirst();
  await database
    .updateTable("replays")
    .set({ map_hash: null, map_field: null, ...(await replayRow(database, replay)) })
    .where("id", "=", id)
    .execute();
  await releaseMap(database, before?.map_hash);
}

/** Removes a replay that no score or match refers to, and its map if that was the map's last replay. */
export async function releaseReplay(database: Database, id: number): Promise<void> {
  const removed = await database
    .deleteFrom("replays")
    .where("id", "=", id)
    .where(({ not, exists }) => not(exists(database.selectFrom("scores").select("id").where("replay_id", "=", id))))
    .where(({ not, exists }) => not(exists(database.selectFrom("matches").select("id").where("replay_id", "=", id))))
    .where(({ not, exists }) => not(exists(database.selectFrom("fixtures").select("id").where("replay_id", "=", id))))
    .returning("map_hash")
    .executeTakeFirst();
  await releaseMap(database, removed?.map_hash);
}

async function releaseMap(database: Database, hash: string | null | undefined): Promise<void> {
  if (!hash) return;
  if (await database.selectFrom("replays").select("id").where("map_hash", "=", hash).limit(1).executeTakeFirst())
    return;
  // A write that has found the map stored does not lock it.
  lockAll(database);
  await database.deleteFrom("replay_maps").where("hash", "=", hash).execute();
}

export async function unpackJson(data: Uint8Array): Promise<ReplayDocument> {
  return JSON.parse((await promisify(gunzip)(data)).toString());
}

/** The replay with its map back in place. */
export async function loadReplay(store: Store, id: number): Promise<ReplayDocument> {
  const row = await store.read((database) =>
    database
      .selectFrom("replays")
      .leftJoin("replay_maps", "hash", "map_hash")
      .select(["replays.data", "map_field", "replay_maps.data as map"])
      .where("id", "=", id)
      .executeTakeFirst(),
  );
  if (!row) throw new Missing(`There is no replay ${id}.`, `"arcade scores" lists the replays' numbers`);
  const document = await decodeReplay(await promisify(gunzip)(row.data));
  if (row.map_field === null || row.map === null) return document;
  return { ...document, setup: { ...(document.setup as object), [row.map_field]: await unpackJson(row.map) } };
}
