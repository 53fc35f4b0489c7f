import type { ExpressionBuilder, Selectable } from "kysely";
import { Failure } from "../../../base/failure.ts";
import { type Listing, listUpTo } from "../../../base/listing.ts";
import { printable } from "../../../base/text.ts";
import type { Schema } from "../../../db/schema.ts";
import type { Store } from "../../../db/store.ts";
import { shownName } from "../../accounts/store/names.ts";
import { currentSelf } from "../../accounts/store/players.ts";
import { post } from "../../inbox/store/inbox.ts";
import { type Evidence, packEvidence, pruneEvidence } from "./evidence.ts";

const MAX_OPEN = 10;
/** Held by a write that changes any report or its evidence. */
export const REPORTS_KEY = "reports";
const MAX_REASON = 200;

/** What is reported. */
export interface Complaint {
  /** "name", "cell", or a kind of submission. */
  readonly kind: string;
  /** The name or position of the reported content, at the time of the report. */
  readonly subject: string;
  /** The author of the reported content. */
  readonly playerId: number | null;
  readonly workId?: number;
  readonly evidence?: Evidence;
}

export interface Report extends Omit<Complaint, "evidence"> {
  readonly evidenceKey: string;
  readonly id: number;
  readonly time: string;
  readonly player: string;
  readonly reporter: string;
  readonly reason: string;
}

type ReportTarget = Pick<Selectable<Schema["reports"]>, "kind" | "subject" | "player_id" | "evidence">;

/** Two reports have the same target if the content has the same author and did not change in between. */
function isAbout({ kind, subject, player_id, evidence }: ReportTarget) {
  return (row: ExpressionBuilder<Schema, "reports">) => row.and({ kind, subject, player_id, evidence });
}

/** Reporting the same thing again only replaces the reason. Moderators who are online hear of the first report. */
export async function fileReport(
  store: Store,
  reporterId: number,
  { kind, subject, playerId, workId, evidence }: Complaint,
  text: string,
): Promise<void> {
  const reason = printable(text.trim());
  if (reason.length > MAX_REASON) throw new Failure(`A reason can be at most ${MAX_REASON} characters long.`);
  const copy = evidence && (await packEvidence(evidence));
  return store.write(
    async (database, announce) => {
      const owner = playerId === null ? undefined : await currentSelf(database, playerId);
      // Erasing a player closes all reports about them, and no copy may outlive the erasure.
      if (owner?.erased) return;
      const target = { kind, subject, player_id: owner?.id ?? null, evidence: copy?.key ?? "" };
      const first = !(await database.selectFrom("reports").select("id").where(isAbout(target)).executeTakeFirst());
      await database.deleteFrom("reports").where("reporter_id", "=", reporterId).where(isAbout(target)).execute();
      if (
        (await database.selectFrom("reports").select("id").where("reporter_id", "=", reporterId).execute()).length >=
        MAX_OPEN
      )
        throw new Failure(`You have ${MAX_OPEN} reports that are still open; wait until a moderator has seen them.`);
      await database
        .insertInto("reports")
        .values({ ...target, time: Date.now(), reporter_id: reporterId, work_id: workId, reason })
        .execute();
      if (copy)
        await database
          .insertInto("evidence")
          .values(copy)
          .onConflict((conflict) => conflict.doNothing())
          .execute();
      for (const { id } of first
        ? await database.selectFrom("players").select("id").where("moderator", "=", 1).execute()
        : [])
        await post(database, announce, {
          to: id,
          kind: "notice",
          text: `A ${kind} has been reported; see the host's console.`,
        });
    },
    [REPORTS_KEY],
  );
}

/** The open reports, oldest first. */
export async function listReports(store: Store, limit: number): Promise<Listing<Report>> {
  const { items: rows, more } = await listUpTo(limit, (count) =>
    store.read((database) =>
      database
        .selectFrom("reports")
        .innerJoin("players as reporter", "reporter.id", "reporter_id")
        .leftJoin("players", "players.id", "player_id")
        .selectAll("reports")
        .select(["reporter.name", "reporter.name_key", "players.name as player"])
        .orderBy("reports.id")
        .limit(count)
        .execute(),
    ),
  );
  const items = rows.map((row) => ({
    id: row.id,
    time: new Date(row.time).toISOString(),
    kind: row.kind,
    subject: row.subject,
    evidenceKey: row.evidence,
    workId: row.work_id ?? undefined,
    playerId: row.player_id,
    player: row.player ?? "",
    reporter: shownName(row),
    reason: row.reason,
  }));
  return { items, more };
}

/** Closes a report, and all others of the same thing. */
export function dismissReport(store: Store, id: number): Promise<void> {
  return store.write(
    async (database) => {
      const report = await database.selectFrom("reports").selectAll().where("id", "=", id).executeTakeFirst();
      if (!report) throw new Failure(`There is no open report ${id}; "arcade admin reports" lists them.`);
      await database.deleteFrom("reports").where(isAbout(report)).execute();
      await pruneEvidence(database);
    },
    [REPORTS_KEY],
  );
}

export function dismissReportsAbout(store: Store, playerId: number): Promise<void> {
  return store.write(
    async (database) => {
      await database.deleteFrom("reports").where("player_id", "=", playerId).execute();
      await pruneEvidence(database);
    },
    [REPORTS_KEY],
  );
}
