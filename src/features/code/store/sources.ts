// Code that players hand in is stored once, by its hash, and never changed.

import { createHash } from "node:crypto";
import { promisify } from "node:util";
import { gunzip, gzip } from "node:zlib";
import { Failure } from "../../../base/failure.ts";
import { lock } from "../../../db/locks.ts";
import type { Database } from "../../../db/schema.ts";
import { readSettings } from "../../hosting/store/settings.ts";

export const MAX_SOURCE = 256 * 1024;
/** Bytes of all the revisions that one player has. They are counted unpacked, as an export has to hold them. */
const MAX_STORED = 8 * 1024 * 1024;

export interface PackedSource {
  readonly hash: string;
  readonly data: Uint8Array;
  readonly size: number;
}

function sourceKey(hash: string): string {
  return `source ${hash}`;
}

export async function packSource(text: string): Promise<PackedSource> {
  const hash = createHash("sha256").update(text).digest("hex");
  return { hash, data: await promisify(gzip)(text), size: Buffer.byteLength(text) };
}

export async function unpackSource(data: Uint8Array): Promise<string> {
  return (await promisify(gunzip)(data)).toString();
}

export async function requireCodeAllowed(database: Database): Promise<void> {
  if ((await readSettings(database)).code === "off") throw new Failure("The host has stopped the handing in of code.");
}

async function storedBy(database: Database, ownerId: number): Promise<number> {
  const bots = database.selectFrom("bots").innerJoin("bot_revisions", "bot_id", "bots.id").select("source_hash");
  const games = database.selectFrom("game_revisions").select("source_hash");
  const { stored } = await database
    .selectFrom("sources")
    .select(({ fn }) => fn.sum<number | null>("size").as("stored"))
    .where(({ or, eb }) =>
      or([
        eb("hash", "in", bots.where("owner_id", "=", ownerId)),
        eb("hash", "in", games.where("owner_id", "=", ownerId)),
      ]),
    )
    .executeTakeFirstOrThrow();
  return Number(stored);
}

/** The host's own files have no owner, and no limit. */
export async function insertSource(database: Database, ownerId: number | null, source: PackedSource): Promise<void> {
  if (ownerId !== null && (await storedBy(database, ownerId)) + source.size > MAX_STORED)
    throw new Failure(
      'Your revisions have reached their limit of 8 MB; make room with "bot remove" or "games remove".',
    );
  await lock(database, [sourceKey(source.hash)]);
  await database
    .insertInto("sources")
    .values(source)
    .onConflict((key) => key.column("hash").doNothing())
    .execute();
}

/** Deletes those of the sources that no revision has any more. */
export async function releaseSources(database: Database, hashes: readonly string[]): Promise<void> {
  for (const hash of new Set(hashes)) {
    await lock(database, [sourceKey(hash)]);
    const uses = database.selectFrom("bot_revisions").select("revision").where("source_hash", "=", hash);
    const games = database.selectFrom("game_revisions").select("revision").where("source_hash", "=", hash);
    await database
      .deleteFrom("sources")
      .where("hash", "=", hash)
      .where(({ not, exists }) => not(exists(uses)))
      .where(({ not, exists }) => not(exists(games)))
      .execute();
  }
}
