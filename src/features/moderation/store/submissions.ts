// Moderation of submissions: the content that players publish, in any game.
import { type RawBuilder, sql } from "kysely";
import { Failure, Missing } from "../../../base/failure.ts";
import { type Listing, listUpTo } from "../../../base/listing.ts";
import { quote } from "../../../base/text.ts";
import type { Database } from "../../../db/schema.ts";
import type { Store } from "../../../db/store.ts";
import { idIn, shownName } from "../../accounts/store/names.ts";
import { HIDDEN_REASON, worksKey } from "./policy.ts";

/** The table must have the columns `id`, `name`, `owner_id` and `held`. */
export interface SubmissionTable {
  /** Such as "drawing". No two kinds share one. */
  readonly noun: string;
  readonly table: string;
  /** Announced when one is hidden or shown, for a kind that processes keep in memory. */
  readonly topic?: string;
  /** Which rows are of this kind and meant to be public. */
  readonly published: RawBuilder<boolean>;
  /** An expression that changes with the content. It is not needed if a change makes a new ID. */
  readonly revision?: RawBuilder<number>;
  /** An expression that sorts the newest last. By default, the ID. */
  readonly order?: RawBuilder<number>;
  /**
   * Sets or clears a bit of `HIDDEN_REASON` on other rows that show this submission or, without a name, any of the
   * owner's.
   */
  hideDependents?(
    database: Database,
    bit: number,
    hidden: boolean,
    which: { readonly ownerId: number | null; readonly name?: string },
  ): Promise<void>;
}

export interface Submission {
  readonly kind: string;
  readonly id: number;
  readonly revision: number;
  readonly name: string;
  readonly ownerId: number | null;
  readonly owner: string;
  readonly status: "public" | "waiting" | "hidden";
}

interface Row {
  id: number;
  revision: number;
  title: string;
  owner_id: number | null;
  held: number;
  name: string | null;
  name_key: string | null;
}

async function selectSubmissions(
  database: Database,
  kind: SubmissionTable,
  where: RawBuilder<boolean>,
  limit: number,
  among = kind.published,
): Promise<Submission[]> {
  const { rows } = await sql<Row>`
    select submission.*, players.name, players.name_key from (
      select id, ${kind.revision ?? sql`0`} as revision, name as title, owner_id, held, ${kind.order ?? sql`id`} as age
      from ${sql.table(kind.table)} where ${among} and ${where} order by age desc limit ${limit}
    ) as submission left join players on players.id = owner_id order by age desc`.execute(database);
  return rows.map(({ id, revision, title, owner_id, held, name, name_key }) => ({
    kind: kind.noun,
    id,
    revision,
    name: title,
    ownerId: owner_id,
    owner: name === null ? "" : shownName({ name, name_key }),
    status: held === 0 ? "public" : held === HIDDEN_REASON.waiting ? "waiting" : "hidden",
  }));
}

/** The submissions that await approval, and then the newest. The limit applies to each kind. */
export function listSubmissions(
  store: Store,
  kinds: readonly SubmissionTable[],
  limit: number,
): Promise<Listing<Submission>> {
  return store.read(async (database) => {
    const parts: Listing<Submission>[] = [];
    const waiting = sql.lit(HIDDEN_REASON.waiting);
    for (const where of [
      sql<boolean>`held <> 0 and held = ${waiting}`,
      sql<boolean>`held <> ${waiting} and owner_id is not null`,
    ])
      for (const kind of kinds)
        parts.push(await listUpTo(limit, (count) => selectSubmissions(database, kind, where, count)));
    return { items: parts.flatMap(({ items }) => items), more: parts.some(({ more }) => more) };
  });
}

/**
 * Published submissions, and reported ones. An author could otherwise unpublish a reported submission and republish it
 * later.
 */
function hideable({ noun, published }: SubmissionTable): RawBuilder<boolean> {
  return sql`(${published} or (owner_id is not null and id in (select work_id from reports where kind = ${noun})))`;
}

/** The reported submission or, if it has been replaced, the author's submission of the same name. */
export async function findReportedSubmission(
  store: Store,
  kind: SubmissionTable,
  { id, name, ownerId }: Pick<Submission, "id" | "name" | "ownerId">,
): Promise<Submission | undefined> {
  const select = (where: RawBuilder<boolean>, among?: RawBuilder<boolean>): Promise<Submission[]> =>
    store.read((database) => selectSubmissions(database, kind, where, 1, among));
  return (
    (await select(sql`id = ${id}`, hideable(kind)))[0] ??
    (await select(sql`name = ${name} and owner_id = ${ownerId}`))[0]
  );
}

/** By `id:NUMBER`, or by name. `toHide` also finds a reported submission that is no longer published. */
export async function findSubmission(
  store: Store,
  kind: SubmissionTable,
  nameOrId: string,
  toHide = false,
): Promise<Submission> {
  const id = idIn(nameOrId);
  const where =
    id !== undefined
      ? sql<boolean>`id = ${id}`
      : sql<boolean>`name = ${nameOrId.normalize("NFC").trim().replaceAll("\0", "")}`;
  const select = async (among: RawBuilder<boolean>): Promise<Submission | undefined> =>
    (await store.read((database) => selectSubmissions(database, kind, where, 1, among)))[0];
  const submission = (await select(kind.published)) ?? (toHide && (await select(hideable(kind))));
  if (!submission) throw new Missing(`No ${kind.noun} ${quote(nameOrId)} has been published.`);
  return submission;
}

/** Approves only the revision that the moderator has seen. */
export function setSubmissionShown(
  store: Store,
  kind: SubmissionTable,
  submission: Submission,
  shown: boolean,
): Promise<void> {
  return store.write(
    async (database, announce) => {
      if (kind.topic) announce(kind.topic);
      const hiddenReasons = shown
        ? sql`held & ${sql.lit(HIDDEN_REASON.withOwner)}`
        : sql`held | ${sql.lit(HIDDEN_REASON.byModerator)}`;
      const unchanged = shown && kind.revision ? sql`${kind.revision} = ${submission.revision}` : sql`1 = 1`;
      const { rows } =
        await sql`update ${sql.table(kind.table)} set held = ${hiddenReasons} where id = ${submission.id} and ${shown ? kind.published : hideable(kind)} and ${unchanged} returning id`.execute(
          database,
        );
      if (rows.length === 0) throw new Failure(`${quote(submission.name)} has just been changed; look at it again.`);
      await kind.hideDependents?.(database, HIDDEN_REASON.byModerator, !shown, submission);
    },
    [worksKey(kind.table)],
  );
}

export async function hideWithOwner(
  database: Database,
  kind: SubmissionTable,
  ownerId: number,
  hidden: boolean,
): Promise<void> {
  const hiddenReasons = hidden
    ? sql`held | ${sql.lit(HIDDEN_REASON.withOwner)}`
    : sql`held & ${sql.lit(HIDDEN_REASON.waiting | HIDDEN_REASON.byModerator)}`;
  await sql`update ${sql.table(kind.table)} set held = ${hiddenReasons} where owner_id = ${ownerId}`.execute(database);
  await kind.hideDependents?.(database, HIDDEN_REASON.withOwner, hidden, { ownerId });
}
