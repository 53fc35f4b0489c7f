import { randomUUID } from "node:crypto";
import { type Insertable, sql } from "kysely";
import { Failure, Taken } from "../../../base/failure.ts";
import { quote } from "../../../base/text.ts";
import { readValue, writeValue } from "../../../db/key-values.ts";
import { playerKey } from "../../../db/locks.ts";
import type { Database, Schema } from "../../../db/schema.ts";
import type { Store } from "../../../db/store.ts";
import { checkName, MAX_MAP_NAME } from "../../accounts/store/names.ts";
import { HIDDEN_REASON, hiddenReasonsOnPublishing, MAPS_KEY } from "../../moderation/store/policy.ts";

/** The game that the maps belong to, and the words for them in messages. */
export interface MapKind {
  readonly game: string;
  readonly noun: string;
  /** The command that has `list` under it. */
  readonly command: string;
  /** The game's own table of `map_id`, `x` and `y`, if it stores points of its maps as rows. */
  readonly pointTable?: string;
}

export interface MapSummary {
  readonly name: string;
  readonly width: number;
  readonly height: number;
  readonly pointCount: number;
}

export interface SavedMap extends MapSummary {
  readonly hiddenReasons: number;
}

export interface NewMap {
  readonly name: string;
  readonly width: number;
  readonly lines: readonly string[];
  /** For each line, the columns of its points. */
  readonly points?: readonly (readonly number[])[];
}

const MAP_QUOTA = 20;
const LINES_PER_STEP = 500;
const POINTS_PER_STEP = 8000;
/** An unfinished upload that is older than this counts as abandoned. */
const UPLOAD_TIME = 60 * 60 * 1000;
const LINES_PER_PAGE = 1000;

export function checkMapName(text: string): string {
  return checkName(text, "map", MAX_MAP_NAME);
}

/** Whose maps may be changed: those of the player with this ID, or anybody's. */
type MapActor = number | "anybody";

/** The map's ID, if the map exists. Throws if the actor may not change it. */
async function findMap(database: Database, kind: MapKind, name: string, actor: MapActor): Promise<number | undefined> {
  const map = await database
    .selectFrom("maps")
    .select(["id", "owner_id"])
    .where("game", "=", kind.game)
    .where("name", "=", checkMapName(name))
    .executeTakeFirst();
  if (map && actor !== "anybody" && map.owner_id !== actor) {
    throw new Failure(
      `The ${kind.noun} ${quote(name)} is not yours; only its owner or the host can replace or remove it.`,
    );
  }
  return map?.id;
}

/** Null for a built-in map, and for an unknown name. */
export async function ownerOfMap(store: Store, game: string, name: string): Promise<number | null> {
  const map = await store.read((database) =>
    database
      .selectFrom("maps")
      .select("owner_id")
      .where("game", "=", game)
      .where("name", "=", checkMapName(name))
      .executeTakeFirst(),
  );
  return map?.owner_id ?? null;
}

function noSuchMap(kind: MapKind, name: string): never {
  throw new Failure(`There is no ${kind.noun} named ${quote(name)}; "${kind.command} list" shows the names.`);
}

async function insertRows(
  database: Database,
  { pointTable }: MapKind,
  id: number,
  map: NewMap,
  top: number,
): Promise<number> {
  const lines: { map_id: number; y: number; text: string }[] = [];
  const points: string[] = [];
  let y = top;
  for (; y < map.lines.length && lines.length < LINES_PER_STEP && points.length < POINTS_PER_STEP; y++) {
    const text = map.lines[y];
    if (text) lines.push({ map_id: id, y, text });
    for (const x of map.points?.[y] ?? []) points.push(`(${id},${x},${y})`);
  }
  if (lines.length > 0) await database.insertInto("map_lines").values(lines).execute();
  // These numbers are generated here, so raw SQL is safe. Binding three million of them would take several times as
  // long.
  if (pointTable && points.length > 0)
    await sql`insert into ${sql.table(pointTable)} (map_id, x, y) values ${sql.raw(points.join())}`.execute(database);
  return y;
}

function summaryOf({ name, width, lines, points = [] }: NewMap): MapSummary {
  return { name, width, height: lines.length, pointCount: points.reduce((sum, columns) => sum + columns.length, 0) };
}

function hidden(since: number): { name: string; owner_id: null; hidden_at: number } {
  return { name: randomUUID(), owner_id: null, hidden_at: since };
}

async function insertMap(
  database: Database,
  { game }: MapKind,
  { pointCount, ...summary }: MapSummary,
  overrides: Partial<Insertable<Schema["maps"]>> = {},
): Promise<number> {
  const values = { ...summary, game, point_count: pointCount, ...overrides };
  return (await database.insertInto("maps").values(values).returning("id").executeTakeFirstOrThrow()).id;
}

/** Deletes about that many of a map's rows, in whole lines. Returns whether any may be left. */
async function deleteFromTop(database: Database, table: string, id: number, count: number): Promise<boolean> {
  const rows = sql`from ${sql.table(table)} where map_id = ${id}`;
  const [last] = (await sql<{ y: number }>`select y ${rows} order by y limit 1 offset ${count}`.execute(database)).rows;
  await (last ? sql`delete ${rows} and y <= ${last.y}` : sql`delete ${rows}`).execute(database);
  return last !== undefined;
}

/** Deletes some rows of a map that has been removed, or whose upload was cut short. Returns false if there is none. */
async function deleteSomeRows(database: Database, { game, pointTable }: MapKind): Promise<boolean> {
  const map = await database
    .selectFrom("maps")
    .select("id")
    .where("game", "=", game)
    .where("hidden_at", "<", Date.now() - UPLOAD_TIME)
    .executeTakeFirst();
  if (!map) return false;
  if (pointTable && (await deleteFromTop(database, pointTable, map.id, POINTS_PER_STEP))) return true;
  if (await deleteFromTop(database, "map_lines", map.id, LINES_PER_STEP)) return true;
  await database.deleteFrom("maps").where("id", "=", map.id).execute();
  return true;
}

/** Whether a map of that name may be replaced: never, always, or only if it still has this ID (an optimistic lock). */
export type Replace = boolean | number;

/**
 * Stores the rows in short transactions under a temporary name, and then swaps the map in. A map's ID is its revision.
 */
export async function saveMap(
  store: Store,
  kind: MapKind,
  map: NewMap,
  owner: number,
  actor: MapActor,
  replace: Replace,
): Promise<SavedMap> {
  const summary = summaryOf(map);
  let hiddenReasons = 0;
  const check = async (database: Database): Promise<number | undefined> => {
    hiddenReasons = actor === "anybody" ? 0 : await hiddenReasonsOnPublishing(database, owner, map.name);
    const existing = await findMap(database, kind, map.name, actor);
    if (existing && replace === false)
      throw new Taken(`A ${kind.noun} named ${quote(map.name)} already exists; give --replace, or another --name.`);
    if (existing && replace !== true && replace !== existing)
      throw new Taken(`The ${kind.noun} ${quote(map.name)} has been changed since you opened it.`);
    if (existing || actor === "anybody") return existing;
    const owned = await database.selectFrom("maps").select("id").where("owner_id", "=", owner).execute();
    if (owned.length >= MAP_QUOTA)
      throw new Failure(`You have your limit of ${MAP_QUOTA} maps and levels; remove or replace one.`);
    return undefined;
  };
  const keys = [playerKey(owner), MAPS_KEY];
  const id = await store.write(async (database) => {
    await check(database);
    return insertMap(database, kind, summary, hidden(Date.now()));
  }, keys);
  try {
    let top = 0;
    await store.writeInSteps(
      async (database) => {
        top = await insertRows(database, kind, id, map, top);
        return top < map.lines.length;
      },
      [`map ${id}`],
    );
    await store.write(async (database) => {
      const existing = await check(database);
      // Uploading it again does not undo a moderator's decision.
      if (existing) hiddenReasons |= (await discard(database, existing)) & HIDDEN_REASON.byModerator;
      await database
        .updateTable("maps")
        .set({ name: map.name, owner_id: owner, hidden_at: null, held: hiddenReasons })
        .where("id", "=", id)
        .execute();
    }, keys);
  } catch (error) {
    await store.write((database) => discard(database, id), keys).catch(store.logFault);
    throw error;
  }
  await sweep(store, kind);
  return { ...summary, hiddenReasons };
}

/** Marks a map for deletion, and returns the bits of `HIDDEN_REASON` that it had. */
async function discard(database: Database, id: number): Promise<number> {
  return (
    (await database.updateTable("maps").set(hidden(0)).where("id", "=", id).returning("held").executeTakeFirst())
      ?.held ?? 0
  );
}

/** Deletes discarded maps. After a failure, the rest is left for the next sweep. */
function sweep(store: Store, kind: MapKind): Promise<void> {
  return store.writeInSteps((database) => deleteSomeRows(database, kind), ["discarded maps"]).catch(store.logFault);
}

/** Adds a game's built-in maps only once for each database, so that a removed map stays removed. */
export async function seedMaps(store: Store, kind: MapKind, maps: () => NewMap[]): Promise<void> {
  const key = `${kind.game} starter maps`;
  if (await store.read((database) => readValue(database, key))) return;
  await store.write(
    async (database) => {
      if (await readValue(database, key)) return;
      for (const map of maps()) {
        if (await findMap(database, kind, map.name, "anybody")) continue;
        const id = await insertMap(database, kind, summaryOf(map));
        for (let top = 0; top < map.lines.length; ) top = await insertRows(database, kind, id, map, top);
      }
      await writeValue(database, key, "added");
    },
    [MAPS_KEY],
  );
}

/** Oldest first. */
export function listMaps(store: Store, kind: MapKind): Promise<MapSummary[]> {
  return store.read((database) =>
    database
      .selectFrom("maps")
      .select(["name", "width", "height", "point_count as pointCount"])
      .where("game", "=", kind.game)
      .where("hidden_at", "is", null)
      .where("held", "=", 0)
      .orderBy("id")
      .execute(),
  );
}

export interface StoredMap {
  readonly id: number;
  readonly name: string;
  readonly height: number;
}

/**
 * A hidden map is found only for an actor who may change it. Nobody may play it, since its score table would show its
 * name.
 */
export async function lookUpMap(store: Store, kind: MapKind, name: string, actor?: MapActor): Promise<StoredMap> {
  const map = await store.read((database) =>
    database
      .selectFrom("maps")
      .select(["id", "name", "height", "held", "owner_id"])
      .where("game", "=", kind.game)
      .where("name", "=", checkMapName(name))
      .executeTakeFirst(),
  );
  return map && (map.held === 0 || actor === "anybody" || actor === map.owner_id) ? map : noSuchMap(kind, name);
}

/** The map's lines, up to `end`. They are read in pages, so that a long map blocks no other query. */
export async function loadLines(store: Store, { id, name, height }: StoredMap, end = height): Promise<string[]> {
  const lines = new Array<string>(Math.min(end, height)).fill("");
  for (let top = 0; top < lines.length; ) {
    const rows = await store.read((database) =>
      database
        .selectFrom("map_lines")
        .innerJoin("maps", "maps.id", "map_id")
        .select(["y", "text"])
        .where("hidden_at", "is", null)
        .where("map_id", "=", id)
        .where("y", ">=", top)
        .orderBy("y")
        .limit(Math.min(LINES_PER_PAGE, lines.length - top))
        .execute(),
    );
    // A map's last line is never blank.
    if (rows.length === 0) throw new Failure(`${quote(name)} has just been replaced or removed; try again.`);
    for (const { y, text } of rows) {
      if (y < lines.length) lines[y] = text;
      top = y + 1;
    }
  }
  return lines;
}

export async function removeMap(store: Store, kind: MapKind, name: string, actor: MapActor): Promise<void> {
  await store.write(
    async (database) => discard(database, (await findMap(database, kind, name, actor)) ?? noSuchMap(kind, name)),
    [MAPS_KEY],
  );
  await sweep(store, kind);
}
