import { createHash } from "node:crypto";
import { type Kysely, sql } from "kysely";
import { Failure } from "../base/failure.ts";
import { PAINT_KEYS } from "../games/paint/store/tables.ts";
import { PLACE_KEYS } from "../games/place/store/tables.ts";
import type { Database, Schema } from "./schema.ts";
import type { Store } from "./store.ts";

type Row = Record<string, unknown>;
type Table = Exclude<keyof Schema, "migrations" | "messages" | "nodes" | "presence">;

/** Every table that outlasts a process, with its key, after those that it refers to. */
const KEYS: Readonly<Record<Table, readonly string[]>> = {
  facts: ["key"],
  players: ["id"],
  identities: ["kind", "value"],
  link_codes: ["code"],
  bans: ["player_id"],
  inbox: ["id"],
  replay_maps: ["hash"],
  replays: ["id"],
  scores: ["id"],
  score_tables: ["game", "setting"],
  score_counts: ["game", "setting", "score"],
  progress: ["player_id", "game"],
  maps: ["id"],
  map_lines: ["map_id", "y"],
  coins: ["map_id", "y", "x"],
  matches: ["id"],
  match_seats: ["match_id", "seat"],
  ratings: ["player_id", "type"],
  ...PLACE_KEYS,
  ...PAINT_KEYS,
};
const TABLES = Object.keys(KEYS) as Table[];
const BULKY: readonly Table[] = ["replays", "replay_maps", "snapshots", "drawings", "drafts"];

function untyped(database: Database): Kysely<Record<string, Row>> {
  return database as unknown as Kysely<Record<string, Row>>;
}

async function* pagesOf(database: Database, table: Table): AsyncGenerator<Row[]> {
  const keys = KEYS[table].map((key) => sql.ref(key));
  for (let last: Row | undefined; ; ) {
    const after = last && sql<boolean>`(${sql.join(keys)}) > (${sql.join(KEYS[table].map((key) => last?.[key]))})`;
    const query = untyped(database)
      .selectFrom(table)
      .selectAll()
      .orderBy(sql.join(keys))
      .limit(BULKY.includes(table) ? 20 : 1000);
    const rows: Row[] = await (after ? query.where(after) : query).execute();
    if (rows.length === 0) return;
    yield rows.map((row) => ("data" in row ? { ...row, data: Buffer.from(row.data as Uint8Array) } : row));
    last = rows.at(-1);
  }
}

/** A sum, because the two databases put text in different orders. */
function checksum(rows: readonly Row[]): bigint {
  const hashOf = ({ data, ...fields }: Row): bigint =>
    createHash("sha256")
      .update(JSON.stringify(Object.entries(fields).sort()))
      .update((data as Buffer | undefined) ?? "")
      .digest()
      .readBigUInt64LE();
  return rows.reduce((sum, row) => sum + hashOf(row), 0n);
}

async function countRows(database: Database, tables: readonly Table[]): Promise<number> {
  let total = 0;
  for (const table of tables)
    total += (
      await database
        .selectFrom(table)
        .select(({ fn }) => fn.countAll<number>().as("rows"))
        .executeTakeFirstOrThrow()
    ).rows;
  return total;
}

export type CopyProgress = (stage: "Copying" | "Checking", done: number, total: number) => void;

export interface CopyOptions {
  readonly progress?: CopyProgress;
  /** Under the target's write lock, throws if what it holds must not be replaced. By default, any arcade stays. */
  readonly guard?: (target: Database) => Promise<void>;
}

async function refuseArcade(target: Database): Promise<void> {
  if ((await countRows(target, ["players", "placements"])) > 0)
    throw new Failure("The target already holds an arcade; give an empty database.");
}

/** Copies one state of an arcade into another database, reads it back, and only then commits. Returns the rows. */
export async function copyArcade(
  source: Store,
  target: Store,
  { progress = () => {}, guard = refuseArcade }: CopyOptions = {},
): Promise<number> {
  // Opening may migrate, which cannot wait behind the transactions below.
  await target.read(async () => {});
  const copy = async (from: Database, to: Database): Promise<number> => {
    await guard(to);
    // Deleting would check the references to each row.
    if (target.isPostgres) await sql`truncate ${sql.join(TABLES.map((table) => sql.table(table)))}`.execute(to);
    else for (const table of TABLES.toReversed()) await to.deleteFrom(table).execute();
    const total = await countRows(from, TABLES);
    let copied = 0;
    let checked = 0;
    for (const table of TABLES) {
      let difference = 0n;
      for await (const rows of pagesOf(from, table)) {
        await untyped(to).insertInto(table).values(rows).execute();
        difference += checksum(rows);
        copied += rows.length;
        progress("Copying", copied, total);
      }
      for await (const rows of pagesOf(to, table)) {
        difference -= checksum(rows);
        checked += rows.length;
        progress("Checking", checked, total);
        // An idle transaction would be ended.
        await sql`select 1`.execute(from);
      }
      if (difference !== 0n)
        throw new Failure(`The copy of the table ${table} differs from the original, so nothing was copied.`);
      if (target.isPostgres && KEYS[table][0] === "id" && table !== "canvases") {
        await sql`select setval(pg_get_serial_sequence(${table}, 'id'), max(id)) from ${sql.table(table)}`.execute(to);
      }
    }
    return total;
  };
  return source.snapshot((from) => target.write((to) => copy(from, to)));
}
