import { Failure, Missing } from "../../../base/failure.ts";
import { lock, playerKey } from "../../../db/locks.ts";
import type { Store } from "../../../db/store.ts";
import { requireShown } from "../../../features/moderation/store/policy.ts";
import { pack, unpack } from "./drawings.ts";

export const DRAFT_QUOTA = 50;

/** A draft's source and destination. The `drafts` table in tables.ts explains each column. */
export interface DraftOrigin {
  readonly path: string | null;
  readonly stamp: string | null;
  readonly name: string | null;
  readonly drawing_id: number | null;
  readonly drawing_revision: number | null;
  readonly map_id: number | null;
  readonly map_name: string | null;
}

export interface NewDraft extends DraftOrigin {
  readonly kind: string;
  readonly content: string;
}

/** A draft as one window last read or wrote it. */
export interface DraftVersion {
  readonly id: number;
  readonly revision: number;
}

export interface DraftSummary extends DraftOrigin, DraftVersion {
  readonly kind: string;
  readonly resumes: number;
  readonly changed_at: number;
}

interface StoredDraft extends DraftSummary, NewDraft {}

const SUMMARY = [
  "id",
  "revision",
  "kind",
  "path",
  "stamp",
  "name",
  "drawing_id",
  "drawing_revision",
  "map_id",
  "map_name",
  "resumes",
  "changed_at",
] as const;

/**
 * Replaces the draft at the version `replacing`. If another window has changed or removed that version, inserts a new
 * draft.
 */
export async function saveDraft(
  store: Store,
  playerId: number,
  { content, ...draft }: NewDraft,
  replacing: DraftVersion | undefined,
  limited: boolean,
): Promise<DraftVersion> {
  const data = await pack(content);
  return store.write(
    async (database) => {
      await requireShown(database, playerId);
      const row = { ...draft, data, resumes: 1, changed_at: Date.now() };
      const replaced =
        replacing &&
        (await database
          .updateTable("drafts")
          .set({ ...row, revision: replacing.revision + 1 })
          .where("id", "=", replacing.id)
          .where("revision", "=", replacing.revision)
          .returning(["id", "revision"])
          .executeTakeFirst());
      if (replaced) return replaced;
      const owned = database.selectFrom("drafts").select("id").where("player_id", "=", playerId);
      if (limited && (await owned.execute()).length >= DRAFT_QUOTA)
        throw new Failure(`You have your limit of ${DRAFT_QUOTA} drafts; save this drawing, or remove a draft.`);
      return database
        .insertInto("drafts")
        .values({ ...row, player_id: playerId })
        .returning(["id", "revision"])
        .executeTakeFirstOrThrow();
    },
    [playerKey(playerId)],
  );
}

/** Removes the draft unless another window has changed it, and returns whether it was removed. */
export async function removeDraft(store: Store, { id, revision }: DraftVersion): Promise<boolean> {
  const removed = await store.write(async (database) => {
    const draft = await database.selectFrom("drafts").select("player_id").where("id", "=", id).executeTakeFirst();
    await lock(database, draft ? [playerKey(draft.player_id)] : []);
    return database
      .deleteFrom("drafts")
      .where("id", "=", id)
      .where("revision", "=", revision)
      .returning("id")
      .execute();
  }, []);
  return removed.length > 0;
}

/** Keeps that draft, or that file's drafts, in the list, but stops them from resuming automatically. */
export async function setDraftsAside(store: Store, playerId: number, idOrPath: number | string): Promise<void> {
  await store.write(
    (database) =>
      database
        .updateTable("drafts")
        .set({ resumes: 0 })
        .where("player_id", "=", playerId)
        .where(typeof idOrPath === "number" ? "id" : "path", "=", idOrPath)
        .execute(),
    [playerKey(playerId)],
  );
}

/** Newest first. */
export function listDrafts(store: Store, playerId: number): Promise<DraftSummary[]> {
  return store.read((database) =>
    database
      .selectFrom("drafts")
      .select(SUMMARY)
      .where("player_id", "=", playerId)
      .orderBy("changed_at", "desc")
      .orderBy("id", "desc")
      .execute(),
  );
}

export async function findDraft(store: Store, playerId: number, id: number): Promise<StoredDraft | undefined> {
  const row = await store.read((database) =>
    database
      .selectFrom("drafts")
      .select([...SUMMARY, "data"])
      .where("id", "=", id)
      .where("player_id", "=", playerId)
      .executeTakeFirst(),
  );
  if (!row) return undefined;
  const { data, ...draft } = row;
  return { ...draft, content: await unpack(data) };
}

export async function loadDraft(store: Store, playerId: number, id: number): Promise<StoredDraft> {
  const draft = await findDraft(store, playerId, id);
  if (draft) return draft;
  throw new Missing(`You have no draft with the ID ${id}.`, `"arcade paint drafts" shows those that you have`);
}
