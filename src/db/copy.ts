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

/** The checksum is a sum, so that row order does not matter: the two databases sort text differently. */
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
  /**
   * Runs under the target's write lock, and throws if the target must not be replaced. The default refuses a used
   * arcade.
   */
  readonly guard?: (target: Database, tables: readonly StoredTable[]) => Promise<void>;
}

async function refuseArcade(target: Database, tables: readonly StoredTable[]): Promise<void> {
  const telling = tables.filter(({ showsUse }) => showsUse);
  if ((await countRows(target, telling)) > 0)
    throw new Failure("The target already holds an arcade; give an empty database.");
}

/** Refuses if a game's tables are at different versions. Only a build that has the game can migrate them. */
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

/** Copies a snapshot of an arcade into another database, verifies the copy, and then commits. Returns the number of rows. */
export async function copyArcade(
  source: Store,
  target: Store,
  { progress = () => {}, guard = refuseArcade }: CopyOptions = {},
): Promise<number> {
  // Open the target first. Opening may run migrations, which must not queue behind the transactions below.
  await target.read(async () => {});
  const copy = async (from: Database, to: Database): Promise<number> => {
    await refuseUnlikeTables(from, to);
    const tables = await listTables(from, source.storages);
    await guard(to, tables);
    // `truncate` skips the foreign key check that `delete` makes for each row.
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
        // Keeps the source's transaction from reaching PostgreSQL's idle timeout.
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
