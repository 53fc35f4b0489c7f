// A save never replaces a version that its writer has not seen, and sending one twice does no harm.

import { createHash } from "node:crypto";
import { Failure, Missing } from "../../../base/failure.ts";
import type { TokenBucket } from "../../../base/token-bucket.ts";
import { playerKey } from "../../../db/locks.ts";
import type { Database } from "../../../db/schema.ts";
import type { Store, Transaction } from "../../../db/store.ts";
import { currentSelf } from "../../accounts/store/players.ts";
import { MAX_SOURCE, packSource, unpackSource } from "../../code/store/sources.ts";
import { type Draft, type DraftChange, type DraftSummary, isSameStamp, type Saved } from "./draft.ts";

export const DRAFT_LIMITS = { count: 40, bytes: 4 * 1024 * 1024 };
/** What is already typed, in a conflict or under another player, may take this many times the limits. */
export const RESERVE = 2;
const SUMMARY = ["id", "name", "game", "language", "writer", "edit", "changed_at as time"] as const;

export function draftsTopic(playerId: number): string {
  return `drafts ${playerId}`;
}

function draftsOf(database: Database, playerId: number) {
  return database.selectFrom("code_drafts").where("player_id", "=", playerId);
}

/** The newest first. */
export function listDrafts(database: Database, playerId: number): Promise<DraftSummary[]> {
  return draftsOf(database, playerId).select(SUMMARY).orderBy("changed_at", "desc").orderBy("id").execute();
}

export async function loadDraft(database: Database, playerId: number, id: string): Promise<Draft> {
  const query = draftsOf(database, playerId).select([...SUMMARY, "data"]);
  const row = await query.where("id", "=", id).executeTakeFirst();
  if (!row) throw new Missing("That draft is not one of yours, or has been deleted.");
  const { data, ...summary } = row;
  return { ...summary, source: await unpackSource(data) };
}

/** Throws unless the player has room for so many more drafts and bytes. */
export async function requireRoom(
  database: Database,
  playerId: number,
  more: typeof DRAFT_LIMITS,
  times = 1,
): Promise<void> {
  const sizes = await draftsOf(database, playerId).select("size").execute();
  const { count, bytes } = DRAFT_LIMITS;
  if (more.count > 0 && sizes.length + more.count > times * count)
    throw new Failure(`A player can have ${count} drafts; delete some under "New or open" in the workshop.`);
  if (more.bytes > 0 && sizes.reduce((sum, { size }) => sum + size, more.bytes) > times * bytes)
    throw new Failure(
      `A player's drafts can have ${bytes >> 20} MB in all; delete some under "New or open" in the workshop.`,
    );
}

/** Whose drafts these are by now, after a link or an accepted offer. An erased player's are nobody's. */
async function presentOwner(database: Database, playerId: number): Promise<number | undefined> {
  const offers = database.selectFrom("draft_offers").select("heir_id").where("accepted", "=", 1);
  const offer = await offers.where("player_id", "=", playerId).executeTakeFirst();
  const player = await currentSelf(database, offer?.heir_id ?? playerId);
  return player && !player.erased ? player.id : undefined;
}

function copyOf(id: string, writer: string): string {
  return createHash("sha256").update(`${id} ${writer}`).digest("hex").slice(0, 32);
}

/** Returns nothing if the author no longer exists. The bytes by which a draft grows are taken from `allowance`. */
export async function saveDraft(
  store: Store,
  authorId: number,
  { base, source, ...change }: DraftChange,
  allowance?: TokenBucket,
): Promise<Saved | undefined> {
  if (Buffer.byteLength(source) > MAX_SOURCE) throw new Failure(`A file can have at most ${MAX_SOURCE >> 10} KB.`);
  const packed = await packSource(source);
  const { name, game, language, writer, edit } = change;
  const save = async (database: Database, announce: Transaction["announce"]): Promise<Saved | undefined> => {
    const owner = await presentOwner(database, authorId);
    if (owner === undefined) return undefined;
    const stored = database.selectFrom("code_drafts").select([...SUMMARY, "player_id", "hash", "size"]);
    for (let { id } = change; ; id = copyOf(id, writer)) {
      const row = await stored.where("id", "=", id).executeTakeFirst();
      if (row && row.player_id !== owner) continue;
      if (row) {
        const same = row.hash === packed.hash && row.name === name && row.game === game && row.language === language;
        if (row.writer === writer ? row.edit >= edit : same) return { id, writer: row.writer, edit: row.edit };
        if (row.writer !== writer && !isSameStamp(row, base)) continue;
      }
      const more = { count: Number(!row), bytes: packed.size - (row?.size ?? 0) };
      await requireRoom(database, owner, more, RESERVE);
      if (more.bytes > 0 && allowance && !allowance.take(more.bytes))
        throw new Failure("Your address has stored too much today.");
      const values = { ...change, ...packed, id, player_id: owner, changed_at: Date.now() };
      await database
        .insertInto("code_drafts")
        .values(values)
        .onConflict((key) => key.column("id").doUpdateSet(values).where("code_drafts.player_id", "=", owner))
        .execute();
      announce(draftsTopic(owner));
      return { id, writer, edit };
    }
  };
  const owner = await store.read((database) => presentOwner(database, authorId));
  return store.write(save, [playerKey(owner ?? authorId)]);
}

export function removeDraft(store: Store, playerId: number, id: string): Promise<void> {
  return store.write(
    async (database, announce) => {
      await database.deleteFrom("code_drafts").where("player_id", "=", playerId).where("id", "=", id).execute();
      announce(draftsTopic(playerId));
    },
    [playerKey(playerId)],
  );
}
