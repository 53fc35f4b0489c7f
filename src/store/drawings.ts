import { promisify } from "node:util";
import { gunzip, gzip } from "node:zlib";
import { sql } from "kysely";
import { Failure, Missing, Taken } from "../base/failure.ts";
import { quote } from "../base/text.ts";
import { checkName, MAX_MAP_NAME, shownName } from "./names.ts";
import type { Database } from "./schema.ts";
import type { Store } from "./store.ts";

const DRAWING_QUOTA = 50;
const MAX_LISTED = 500;

export interface Stored {
  /** "art", or the game that it is a map for. */
  readonly kind: string;
  readonly content: string;
}

export interface DrawingSummary {
  readonly name: string;
  readonly owner: string;
  readonly kind: string;
  readonly width: number;
  readonly height: number;
  readonly published: boolean;
  /** ISO 8601. */
  readonly time: string;
}

export function checkDrawingName(text: string): string {
  return checkName(text, "drawing", MAX_MAP_NAME);
}

export const pack = promisify(gzip);

export async function unpack(row: { kind: string; data: Uint8Array }): Promise<Stored> {
  return { kind: row.kind, content: (await promisify(gunzip)(row.data)).toString() };
}

function missing(name: string): never {
  throw new Missing(`There is no drawing named ${quote(name)}; "arcade paint list" shows the names.`);
}

export interface NewDrawing extends Stored {
  readonly name: string;
  readonly width: number;
  readonly height: number;
}

export async function saveDrawing(
  store: Store,
  ownerId: number,
  { content, ...drawing }: NewDrawing,
  replace: boolean,
  limited: boolean,
): Promise<void> {
  const row = { ...drawing, data: await pack(content), changed_at: Date.now() };
  await store.write(async (database) => {
    const owned = await database.selectFrom("drawings").select("name").where("owner_id", "=", ownerId).execute();
    const exists = owned.some(({ name }) => name === drawing.name);
    if (exists && !replace)
      throw new Taken(`You have a drawing named ${quote(drawing.name)}; give --replace, or another --name.`);
    if (!exists && limited && owned.length >= DRAWING_QUOTA)
      throw new Failure(`You have your limit of ${DRAWING_QUOTA} drawings; remove or replace one.`);
    await database
      .insertInto("drawings")
      .values({ ...row, owner_id: ownerId })
      .onConflict((conflict) => conflict.columns(["owner_id", "name"]).doUpdateSet(row))
      .execute();
  });
}

/** The player's own drawing of that name, or else the published one. */
export async function findDrawing(
  store: Store,
  name: string,
  playerId: number,
): Promise<(Stored & { own: boolean }) | undefined> {
  const rows = await store.read((database) =>
    database
      .selectFrom("drawings")
      .select(["kind", "data", "owner_id"])
      .where((row) =>
        row.or([row("public_name", "=", name), row.and([row("owner_id", "=", playerId), row("name", "=", name)])]),
      )
      .execute(),
  );
  const row = rows.find(({ owner_id }) => owner_id === playerId) ?? rows[0];
  return row && { ...(await unpack(row)), own: row.owner_id === playerId };
}

export async function loadDrawing(store: Store, name: string, playerId: number): Promise<Stored> {
  return (await findDrawing(store, checkDrawingName(name), playerId)) ?? missing(name);
}

/** One player's own, or without one all that are published. Newest first. */
export async function listDrawings(store: Store, ownerId?: number): Promise<DrawingSummary[]> {
  const rows = await store.read((database) =>
    database
      .selectFrom("drawings")
      .innerJoin("players", "players.id", "owner_id")
      .select([
        "drawings.name as title",
        "players.name",
        "name_key",
        "kind",
        "width",
        "height",
        "public_name",
        "changed_at",
      ])
      .where((row) => (ownerId === undefined ? row("public_name", "is not", null) : row("owner_id", "=", ownerId)))
      .orderBy("changed_at", "desc")
      .limit(MAX_LISTED)
      .execute(),
  );
  return rows.map((row) => ({
    name: row.title,
    owner: shownName(row),
    kind: row.kind,
    width: row.width,
    height: row.height,
    published: row.public_name !== null,
    time: new Date(row.changed_at).toISOString(),
  }));
}

export function publishDrawing(store: Store, ownerId: number, name: string, published: boolean): Promise<void> {
  return store.write(async (database) => {
    const rival = await database
      .selectFrom("drawings")
      .select("id")
      .where("public_name", "=", name)
      .where("owner_id", "!=", ownerId)
      .executeTakeFirst();
    if (rival && published)
      throw new Failure(`Somebody else has published a drawing named ${quote(name)}; save yours under another name.`);
    const own = database.updateTable("drawings").where("owner_id", "=", ownerId).where("name", "=", name);
    if (
      !(await own
        .set({ public_name: published ? name : null })
        .returning("id")
        .executeTakeFirst())
    )
      missing(name);
  });
}

/** Without an owner, the published one. */
export function removeDrawing(store: Store, name: string, ownerId?: number): Promise<void> {
  return store.write(async (database) => {
    const all = database.deleteFrom("drawings");
    const one =
      ownerId === undefined
        ? all.where("public_name", "=", name)
        : all.where("owner_id", "=", ownerId).where("name", "=", name);
    if (!(await one.returning("id").executeTakeFirst())) missing(name);
  });
}

/** Gives one player's drawings and drafts to another. */
export async function mergeDrawings(database: Database, from: number, to: number): Promise<void> {
  // A drawing whose name the other player has too gets its number added.
  const taken = database.selectFrom("drawings").select("name").where("owner_id", "=", to);
  const drawings = database.updateTable("drawings").where("owner_id", "=", from);
  await drawings.set({ name: sql`name || ' ' || id`, public_name: null }).where("name", "in", taken).execute();
  await drawings.set({ owner_id: to }).execute();
  const slots = database.selectFrom("drafts").select("slot").where("player_id", "=", to);
  await database
    .updateTable("drafts")
    .set({ player_id: to })
    .where("player_id", "=", from)
    .where("slot", "not in", slots)
    .execute();
}
