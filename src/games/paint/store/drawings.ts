import { promisify } from "node:util";
import { gunzip, gzip } from "node:zlib";
import type { SelectQueryBuilder } from "kysely";
import { Failure, Missing, Taken } from "../../../base/failure.ts";
import { graphemes, quote, textWidth } from "../../../base/text.ts";
import { playerKey } from "../../../db/locks.ts";
import type { Database, Schema } from "../../../db/schema.ts";
import type { Store } from "../../../db/store.ts";
import { checkName, MAX_MAP_NAME, nameKey, shownName } from "../../../features/accounts/store/names.ts";
import {
  HIDDEN_REASON,
  hiddenReasonsOnChange,
  hiddenReasonsOnPublishing,
  requireClean,
  requireShown,
  worksKey,
} from "../../../features/moderation/store/policy.ts";

const DRAWING_QUOTA = 50;

/** A drawing as somebody last saw it. */
export interface DrawingVersion {
  readonly id: number;
  readonly revision: number;
  readonly published: boolean;
}

export interface DrawingSummary extends DrawingVersion {
  readonly name: string;
  readonly ownerId: number;
  readonly hiddenReasons: number;
  readonly owner: string;
  /** "art", or the game that it is a map for. */
  readonly kind: string;
  readonly width: number;
  readonly height: number;
  /** ISO 8601. */
  readonly time: string;
}

/** An ID, or a name that a person typed. */
export type DrawingRef = number | string;

/** The ID of the player who is asking, or undefined for a visitor who is no player. */
export type Viewer = number | undefined;

/** A save was refused, because it would replace or publish something that the player has not seen. */
export class DrawingConflict extends Taken {
  constructor(readonly current: DrawingSummary) {
    super(`You have a drawing named ${quote(current.name)}; give --replace, or another --name.`);
  }
}

export function checkDrawingName(text: string): string {
  return checkName(text, "drawing", MAX_MAP_NAME);
}

/** The first of "NAME 2", "NAME 3" and so on that is free, shortened to fit. */
export async function numberedName(name: string, isTaken: (name: string) => Promise<unknown>): Promise<string> {
  const stem = graphemes(name);
  for (let number = 2; ; number++) {
    while (textWidth(`${stem.join("")} ${number}`) > MAX_MAP_NAME) stem.pop();
    const candidate = `${stem.join("").trimEnd()} ${number}`;
    if (!(await isTaken(candidate))) return candidate;
  }
}

export const pack = promisify(gzip);

export async function unpack(data: Uint8Array): Promise<string> {
  return (await promisify(gunzip)(data)).toString();
}

function missing(ref: DrawingRef): never {
  const which = typeof ref === "number" ? `with the ID ${ref}` : `named ${quote(ref)}`;
  throw new Missing(`There is no drawing ${which}.`, `"arcade paint list" shows those that there are`);
}

export type Drawings = SelectQueryBuilder<Schema, "drawings", object>;

export async function summarize(drawings: Drawings): Promise<DrawingSummary[]> {
  const rows = await drawings
    .innerJoin("players", "players.id", "drawings.owner_id")
    .select(["drawings.id", "drawings.revision", "drawings.name as title", "drawings.owner_id", "drawings.kind"])
    .select(["drawings.width", "drawings.height", "drawings.public_name", "drawings.changed_at", "drawings.held"])
    .select(["players.name", "players.name_key"])
    .execute();
  return rows.map((row) => ({
    id: row.id,
    revision: row.revision,
    name: row.title,
    ownerId: row.owner_id,
    hiddenReasons: row.held,
    owner: shownName(row),
    kind: row.kind,
    width: row.width,
    height: row.height,
    published: row.public_name !== null,
    time: new Date(row.changed_at).toISOString(),
  }));
}

async function ownDrawing(database: Database, ownerId: number, ref: DrawingRef): Promise<DrawingSummary | undefined> {
  const own = database.selectFrom("drawings").where("owner_id", "=", ownerId);
  return (await summarize(own.where(typeof ref === "number" ? "drawings.id" : "drawings.name", "=", ref)))[0];
}

async function publishedDrawing(
  database: Database,
  ref: DrawingRef,
  evenHidden = false,
): Promise<DrawingSummary | undefined> {
  const published = database
    .selectFrom("drawings")
    .where("public_name", "is not", null)
    .$if(!evenHidden, (query) => query.where("held", "=", 0));
  return (await summarize(published.where(typeof ref === "number" ? "drawings.id" : "public_name", "=", ref)))[0];
}

interface NewDrawing {
  readonly name: string;
  readonly kind: string;
  readonly content: string;
  readonly width: number;
  readonly height: number;
}

export const DRAWINGS_KEY = worksKey("drawings");

/** The version that a save may replace (an optimistic lock), or whether it may replace any drawing of that name. */
export type Replacing = DrawingVersion | boolean;

function mayReplace(current: DrawingVersion, replacing: Replacing): boolean {
  if (typeof replacing === "boolean") return replacing;
  const unchanged = replacing.id === current.id && replacing.revision === current.revision;
  return unchanged && (replacing.published || !current.published);
}

/**
 * Throws a `DrawingConflict` instead of replacing any other version. A drawing that has been removed is inserted again.
 */
export async function saveDrawing(
  store: Store,
  ownerId: number,
  { content, name, ...drawing }: NewDrawing,
  replacing: Replacing,
  limited: boolean,
): Promise<DrawingSummary> {
  const data = await pack(content);
  return store.write(
    async (database) => {
      await requireShown(database, ownerId);
      const row = { ...drawing, data, changed_at: Date.now() };
      const byId = typeof replacing === "boolean" ? undefined : await ownDrawing(database, ownerId, replacing.id);
      const current = byId ?? (await ownDrawing(database, ownerId, name));
      if (current) {
        if (!mayReplace(current, replacing)) throw new DrawingConflict(current);
        await database
          .updateTable("drawings")
          .set({
            ...row,
            revision: current.revision + 1,
            held: current.hiddenReasons | (current.published ? await hiddenReasonsOnChange(database, ownerId) : 0),
          })
          .where("id", "=", current.id)
          .execute();
      } else {
        await requireClean(database, ownerId, name);
        const owned = database.selectFrom("drawings").select("id").where("owner_id", "=", ownerId);
        if (limited && (await owned.execute()).length >= DRAWING_QUOTA)
          throw new Failure(`You have your limit of ${DRAWING_QUOTA} drawings; remove or replace one.`);
        await database
          .insertInto("drawings")
          .values({ ...row, name, search_key: nameKey(name), owner_id: ownerId })
          .execute();
      }
      const saved = (await ownDrawing(database, ownerId, current?.id ?? name)) ?? missing(name);
      // An older draft must not be resumed over what has just been saved.
      await database
        .updateTable("drafts")
        .set({ resumes: 0 })
        .where("player_id", "=", ownerId)
        .where((draft) => draft.or([draft("drawing_id", "=", saved.id), draft("name", "=", saved.name)]))
        .execute();
      return saved;
    },
    [playerKey(ownerId), DRAWINGS_KEY],
  );
}

/** The player's own drawing, or else a published one. */
export function findDrawing(store: Store, ref: DrawingRef, viewer: Viewer): Promise<DrawingSummary | undefined> {
  return store.read(async (database) => {
    const own = viewer === undefined ? undefined : await ownDrawing(database, viewer, ref);
    return own ?? publishedDrawing(database, ref);
  });
}

export async function requireDrawing(store: Store, ref: DrawingRef, viewer: Viewer): Promise<DrawingSummary> {
  return (await findDrawing(store, ref, viewer)) ?? missing(ref);
}

interface StoredDrawing extends DrawingSummary {
  readonly content: string;
}

/** As `requireDrawing`, with the picture of that very revision. */
export async function loadDrawing(store: Store, ref: DrawingRef, viewer: Viewer): Promise<StoredDrawing> {
  for (;;) {
    const drawing = await requireDrawing(store, ref, viewer);
    const row = await store.read((database) =>
      database
        .selectFrom("drawings")
        .select("data")
        .where("id", "=", drawing.id)
        .where("revision", "=", drawing.revision)
        .executeTakeFirst(),
    );
    if (row) return { ...drawing, content: await unpack(row.data) };
  }
}

function checkRevision(drawing: DrawingSummary, revision = drawing.revision): void {
  if (drawing.revision !== revision)
    throw new Failure(`${quote(drawing.name)} has just been saved somewhere else; look at it, and try again.`);
}

/** Publishes or unpublishes a drawing. With `revision`, fails unless the drawing is still at that revision. */
export function publishDrawing(
  store: Store,
  ownerId: number,
  ref: DrawingRef,
  published: boolean,
  revision?: number,
): Promise<DrawingSummary> {
  return store.write(
    async (database) => {
      const drawing = (await ownDrawing(database, ownerId, ref)) ?? missing(ref);
      const { id, name } = drawing;
      checkRevision(drawing, revision);
      if (published && !drawing.published && (await publishedDrawing(database, name, true)))
        throw new Failure(`Somebody else has published a drawing named ${quote(name)}; save yours under another name.`);
      const hiddenReasons =
        published && !drawing.published
          ? (drawing.hiddenReasons & ~HIDDEN_REASON.waiting) |
            (await hiddenReasonsOnPublishing(database, ownerId, name))
          : drawing.hiddenReasons;
      await database
        .updateTable("drawings")
        .set({ public_name: published ? name : null, held: hiddenReasons })
        .where("id", "=", id)
        .execute();
      return { ...drawing, published, hiddenReasons };
    },
    [playerKey(ownerId), DRAWINGS_KEY],
  );
}

/**
 * Without `ownerId`, removes anybody's published drawing. With `revision`, fails unless the drawing is still at that
 * revision.
 */
export function removeDrawing(
  store: Store,
  ref: DrawingRef,
  ownerId?: number,
  revision?: number,
): Promise<DrawingSummary> {
  return store.write(
    async (database) => {
      const found = ownerId === undefined ? publishedDrawing(database, ref, true) : ownDrawing(database, ownerId, ref);
      const drawing = (await found) ?? missing(ref);
      checkRevision(drawing, revision);
      await database.deleteFrom("drawings").where("id", "=", drawing.id).execute();
      return drawing;
    },
    [DRAWINGS_KEY],
  );
}

/**
 * Moves one player's drawings and drafts to another. If two drawings share a name, the private drawing gets a number.
 */
export async function mergeDrawings(database: Database, from: number, to: number): Promise<void> {
  const isTaken = async (name: string): Promise<unknown> =>
    (await ownDrawing(database, from, name)) ?? ownDrawing(database, to, name);
  for (const drawing of await summarize(database.selectFrom("drawings").where("owner_id", "=", from))) {
    const twin = await ownDrawing(database, to, drawing.name);
    if (!twin) continue;
    const name = await numberedName(drawing.name, isTaken);
    await database
      .updateTable("drawings")
      .set({ name, search_key: nameKey(name) })
      .where("id", "=", drawing.published ? twin.id : drawing.id)
      .execute();
  }
  await database.updateTable("drawings").set({ owner_id: to }).where("owner_id", "=", from).execute();
  await database.updateTable("drafts").set({ player_id: to }).where("player_id", "=", from).execute();
}
