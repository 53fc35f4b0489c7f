// The files of games from outside. The arcade gives each its version, so that other rules never share a score table.

import { type Selectable, sql } from "kysely";
import { Missing } from "../../../base/failure.ts";
import type { Database, Schema } from "../../../db/schema.ts";
import type { Store } from "../../../db/store.ts";
import type { Language, Manifest, Program } from "../../../sandbox/sandbox.ts";
import { insertSource, type PackedSource, packSource, unpackSource } from "../../code/store/sources.ts";
import { HIDDEN_REASON } from "../../moderation/store/policy.ts";

/** A revision that has been withdrawn still plays its old replays for everybody. */
export const PUBLISHED = { never: 0, now: 1, withdrawn: 2 };

type Row = Selectable<Schema["game_revisions"]>;

export interface GameRevision {
  readonly id: number;
  readonly game: string;
  /** From 1, or 0 for a plugin. */
  readonly revision: number;
  readonly hash: string;
  readonly language: Language;
  /** It has the version that the arcade gave. */
  readonly manifest: Manifest;
  /** Whether it may be shown to anybody who can open the game. */
  readonly cleared: boolean;
}

function isCleared({ revision, published, held }: Pick<Row, "revision" | "published" | "held">): boolean {
  return revision === 0 || (published !== PUBLISHED.never && !(held & HIDDEN_REASON.waiting));
}

/** The same as a condition. */
export const CLEARED = sql<boolean>`(revision = 0 or (published <> ${sql.lit(PUBLISHED.never)} and (held & ${sql.lit(HIDDEN_REASON.waiting)}) = 0))`;

function revisionOf(row: Row): GameRevision {
  const { id, name: game, revision, source_hash, language, version } = row;
  const manifest: Manifest = JSON.parse(row.manifest ?? "{}");
  const facts = { ...manifest.facts, version };
  return {
    id,
    game,
    revision,
    hash: source_hash ?? "",
    language,
    manifest: { ...manifest, facts },
    cleared: isCleared(row),
  };
}

function selectKept(database: Database) {
  return database.selectFrom("game_revisions").selectAll().where("source_hash", "is not", null);
}

type Query = ReturnType<typeof selectKept>;

/** The newest first. */
export async function findRevisions(database: Database, narrow: (query: Query) => Query): Promise<GameRevision[]> {
  return (await narrow(selectKept(database)).orderBy("id", "desc").execute()).map(revisionOf);
}

/**
 * The file that a match or replay was played by. If that is gone, or only a `cleared` one may be shown, it is the newest with the
 * same rules. One from another arcade is only known by its hash, since each arcade numbers the versions itself.
 */
export async function revisionFor(
  database: Database,
  game: string,
  { source, version }: { readonly source?: string | null; readonly version: number },
  cleared: boolean,
): Promise<GameRevision | undefined> {
  const own = (query: Query): Query => query.where("name", "=", game);
  const fits = (revision: GameRevision): boolean => revision.cleared || !cleared;
  const exact = source ? await findRevisions(database, (query) => own(query).where("source_hash", "=", source)) : [];
  const found = exact.find(fits);
  if (found || (source && exact.length === 0)) return found;
  const wanted = Number(exact[0]?.manifest.facts.version ?? version);
  return (await findRevisions(database, (query) => own(query).where("version", "=", wanted))).find(fits);
}

export async function loadGameProgram(store: Store, { hash, language }: GameRevision): Promise<Program> {
  const row = await store.read((database) =>
    database.selectFrom("sources").select("data").where("hash", "=", hash).executeTakeFirst(),
  );
  if (!row) throw new Missing("That game has been removed.");
  return { language, source: await unpackSource(row.data) };
}

/** Rules that the game has had before get their version back. New ones get the author's number, unless that is taken. */
async function versionFor(database: Database, game: string, { facts, rules }: Manifest): Promise<number> {
  const known = await database
    .selectFrom("game_revisions")
    .select(["version", "rules_hash"])
    .distinct()
    .where("name", "=", game)
    .execute();
  const taken = known.map(({ version }) => version);
  const own = Number(facts.version);
  return (
    known.find(({ rules_hash }) => rules_hash === rules)?.version ??
    (taken.includes(own) ? Math.max(...taken) + 1 : own)
  );
}

export interface NewRevision {
  readonly source: PackedSource;
  readonly language: Language;
  readonly manifest: Manifest;
}

export async function insertRevision(
  database: Database,
  { source, language, manifest }: NewRevision,
  rest: Pick<Row, "revision" | "owner_id" | "published" | "held">,
): Promise<GameRevision> {
  const name = String(manifest.facts.id);
  await insertSource(database, rest.owner_id, source);
  const file = { source_hash: source.hash, language, manifest: JSON.stringify(manifest), rules_hash: manifest.rules };
  const version = await versionFor(database, name, manifest);
  const insert = database
    .insertInto("game_revisions")
    .values({ ...rest, ...file, name, version, created_at: Date.now() });
  return revisionOf(await insert.returningAll().executeTakeFirstOrThrow());
}

/** A plugin's file is stored too, so that its matches and replays outlast a change of it. A known file is not described again. */
export async function storePlugin(
  store: Store,
  program: Program,
  describe: () => Promise<Manifest>,
): Promise<GameRevision> {
  const source = await packSource(program.source);
  const find = async (database: Database): Promise<GameRevision | undefined> =>
    (
      await findRevisions(database, (query) => query.where("source_hash", "=", source.hash).where("revision", "=", 0))
    )[0];
  const known = await store.read(find);
  if (known) return known;
  const file = { source, language: program.language, manifest: await describe() };
  const rest = { revision: 0, owner_id: null, published: PUBLISHED.never, held: 0 };
  return store.write(async (database) => (await find(database)) ?? insertRevision(database, file, rest));
}
