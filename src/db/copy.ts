import { createHash } from "node:crypto";
import { type Kysely, sql } from "kysely";
import { Failure } from "../base/failure.ts";
import { quote } from "../base/text.ts";
import type { Database } from "./schema.ts";
import type { Store } from "./store.ts";
import { listTables, type StoredTable } from "./tables.ts";

type Row = Record<string, unknown>;

function untyped(database: Database): Kysely<Record<string, Row>> {
  return database as unknown as Kysely<Record<string, Row>>;
}

async function* pagesOf(database: Database, table: StoredTable): AsyncGenerator<Row[]> {
  const keys = table.key.map((key) => sql.ref(key));
  for (let last: Row | undefined; ; ) {
    const after = last && sql<boolean>`(${sql.join(keys)}) > (${sql.join(table.key.map((key) => last?.[key]))})`;
    const query = untyped(database)
      .selectFrom(table.name)
      .selectAll()
      .orderBy(sql.join(keys))
      .limit(table.bulky ? 20 : 1000);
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

async function countRows(database: Database, tables: readonly StoredTable[]): Promise<number> {
  let total = 0;
  for (const table of tables)
    total += (
      await untyped(database)
        .selectFrom(table.name)
        .select(({ fn }) => fn.countAll<number>().as("rows"))
        .executeTakeFirstOrThrow()
    ).rows;
  return total;
}

type CopyProgress = (stage: "Copying" | "Checking", done: number, total: number) => void;

interface CopyOptions {
  readonly progress?: CopyProgress;
  /** Under the target's write lock, throws if what it holds must not be replaced. By default, any arcade stays. */
  readonly guard?: (target: Database, tables: readonly StoredTable[]) => Promise<void>;
}

async function refuseArcade(target: Database, tables: readonly StoredTable[]): Promise<void> {
  const telling = tables.filter(({ showsUse }) => showsUse);
  if ((await countRows(target, telling)) > 0)
    throw new Failure("The target already holds an arcade; give an empty database.");
}

/** Only a game's own migrations can make its tables alike in two databases, and a build without the game has none. */
async function refuseUnlikeTables(source: Database, target: Database): Promise<void> {
  const versionsIn = async (database: Database): Promise<Map<string, number>> => {
    const rows = await database.selectFrom("storages").select(["game", "version"]).execute();
    return new Map(rows.map(({ game, version }) => [game, version]));
  };
  const from = await versionsIn(source);
  const to = await versionsIn(target);
  const unlike = [...from.keys(), ...to.keys()].find((game) => from.get(game) !== to.get(game));
  if (unlike !== undefined)
    throw new Failure(
      `This arcade lacks the game ${quote(unlike)}, so it cannot copy that game's tables; use one that has it.`,
    );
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
    await refuseUnlikeTables(from, to);
    const tables = await listTables(from, source.storages);
    await guard(to, tables);
    // Deleting would check the references to each row.
    if (target.isPostgres) await sql`truncate ${sql.join(tables.map(({ name }) => sql.table(name)))}`.execute(to);
    else for (const table of tables.toReversed()) await untyped(to).deleteFrom(table.name).execute();
    const total = await countRows(from, tables);
    let copied = 0;
    let checked = 0;
    for (const table of tables) {
      let difference = 0n;
      for await (const rows of pagesOf(from, table)) {
        await untyped(to).insertInto(table.name).values(rows).execute();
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
        throw new Failure(`The copy of the table ${table.name} differs from the original, so nothing was copied.`);
      if (target.isPostgres && table.generated) {
        await sql`select setval(pg_get_serial_sequence(${table.name}, 'id'), max(id)) from ${sql.table(table.name)}`.execute(
          to,
        );
      }
    }
    return total;
  };
  return source.snapshot((from) => target.write((to) => copy(from, to)));
}
