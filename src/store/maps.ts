import { sql } from "kysely";
import { Failure, Taken } from "../base/failure.ts";
import { quote } from "../base/text.ts";
import { readFact, writeFact } from "./facts.ts";
import { checkName, MAX_MAP_NAME } from "./names.ts";
import type { Database } from "./schema.ts";
import type { Store } from "./store.ts";

/** Whose maps they are, and how to speak of them. */
export interface MapKind {
  readonly game: string;
  readonly noun: string;
  /** The command that has `list` under it. */
  readonly command: string;
}

export interface MapSummary {
  readonly name: string;
  readonly width: number;
  readonly height: number;
  readonly coins: number;
}

export interface NewMap {
  readonly name: string;
  readonly width: number;
  readonly lines: readonly string[];
  /** For each line, the columns of its coins. */
  readonly coins: readonly (readonly number[])[];
}

const MAP_QUOTA = 20;
const LINES_PER_STATEMENT = 500;
const LINES_PER_PAGE = 1000;

export function checkMapName(text: string): string {
  return checkName(text, "map", MAX_MAP_NAME);
}

/** A player, who may change their own maps, or the host, who may change any. */
export type Editor = number | "host";

/** The map's id, if there is such a map. Throws if it is not the editor's to change. */
async function findMap(database: Database, kind: MapKind, name: string, editor: Editor): Promise<number | undefined> {
  const map = await database
    .selectFrom("maps")
    .select(["id", "owner_id"])
    .where("game", "=", kind.game)
    .where("name", "=", checkMapName(name))
    .executeTakeFirst();
  if (map && editor !== "host" && map.owner_id !== editor) {
    throw new Failure(
      `The ${kind.noun} ${quote(name)} is not yours; only its owner or the host can replace or remove it.`,
    );
  }
  return map?.id;
}

function noSuchMap(kind: MapKind, name: string): never {
  throw new Failure(`There is no ${kind.noun} named ${quote(name)}; "${kind.command} list" shows the names.`);
}

async function insertMap(database: Database, kind: MapKind, map: NewMap, owner: number | null): Promise<MapSummary> {
  const coins = map.coins.reduce((sum, columns) => sum + columns.length, 0);
  const summary = { name: map.name, width: map.width, height: map.lines.length, coins };
  const { id } = await database
    .insertInto("maps")
    .values({ ...summary, game: kind.game, owner_id: owner })
    .returning("id")
    .executeTakeFirstOrThrow();
  for (let top = 0; top < map.lines.length; top += LINES_PER_STATEMENT) {
    const slice = <T>(list: readonly T[]): T[] => list.slice(top, top + LINES_PER_STATEMENT);
    const lines = slice(map.lines).flatMap((text, row) => (text === "" ? [] : { map_id: id, y: top + row, text }));
    if (lines.length > 0) await database.insertInto("map_lines").values(lines).execute();
    // These are numbers of our own making. Binding three million of them would take several times as long.
    const rows = slice(map.coins).flatMap((columns, row) => columns.map((x) => `(${id},${x},${top + row})`));
    for (let first = 0; first < rows.length; first += 10_000) {
      const values = sql.raw(rows.slice(first, first + 10_000).join());
      await sql`insert into coins (map_id, x, y) values ${values}`.execute(database);
    }
  }
  return summary;
}

export function saveMap(
  store: Store,
  kind: MapKind,
  map: NewMap,
  owner: number,
  editor: Editor,
  replace: boolean,
): Promise<MapSummary> {
  return store.write(async (database) => {
    const existing = await findMap(database, kind, map.name, editor);
    if (existing && !replace) {
      throw new Taken(`A ${kind.noun} named ${quote(map.name)} already exists; give --replace, or another --name.`);
    }
    if (existing) await database.deleteFrom("maps").where("id", "=", existing).execute();
    else if (editor !== "host") {
      const owned = await database.selectFrom("maps").select("id").where("owner_id", "=", owner).execute();
      if (owned.length >= MAP_QUOTA)
        throw new Failure(`You have your limit of ${MAP_QUOTA} maps and levels; remove or replace one.`);
    }
    return insertMap(database, kind, map, owner);
  });
}

/** Adds a game's own maps once in a database's life, so that one that is removed stays removed. */
export async function seedMaps(store: Store, kind: MapKind, maps: () => NewMap[]): Promise<void> {
  const key = `${kind.game} starter maps`;
  if (await store.read((database) => readFact(database, key))) return;
  await store.write(async (database) => {
    if (await readFact(database, key)) return;
    for (const map of maps())
      if (!(await findMap(database, kind, map.name, "host"))) await insertMap(database, kind, map, null);
    await writeFact(database, key, "added");
  });
}

/** Oldest first. */
export function listMaps(store: Store, kind: MapKind): Promise<MapSummary[]> {
  return store.read((database) =>
    database
      .selectFrom("maps")
      .select(["name", "width", "height", "coins"])
      .where("game", "=", kind.game)
      .orderBy("id")
      .execute(),
  );
}

export interface StoredMap {
  readonly id: number;
  readonly name: string;
  readonly height: number;
}

export async function lookUpMap(store: Store, kind: MapKind, name: string): Promise<StoredMap> {
  const map = await store.read((database) =>
    database
      .selectFrom("maps")
      .select(["id", "name", "height"])
      .where("game", "=", kind.game)
      .where("name", "=", checkMapName(name))
      .executeTakeFirst(),
  );
  return map ?? noSuchMap(kind, name);
}

/** The map's lines, or those above `end`. They come in pages, so that a long map holds nobody up. */
export async function loadLines(store: Store, { id, name, height }: StoredMap, end = height): Promise<string[]> {
  const lines = new Array<string>(Math.min(end, height)).fill("");
  for (let top = 0; top < lines.length; ) {
    const rows = await store.read((database) =>
      database
        .selectFrom("map_lines")
        .select(["y", "text"])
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

export function removeMap(store: Store, kind: MapKind, name: string, editor: Editor): Promise<void> {
  return store.write(async (database) => {
    const id = (await findMap(database, kind, name, editor)) ?? noSuchMap(kind, name);
    await database.deleteFrom("maps").where("id", "=", id).execute();
  });
}
