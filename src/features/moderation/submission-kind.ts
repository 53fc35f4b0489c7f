import { Failure } from "../../base/failure.ts";
import type { Database } from "../../db/schema.ts";
import type { Store } from "../../db/store.ts";
import type { Session } from "../../session/session.ts";
import { textDialog } from "../../ui/dialogs.ts";
import type { Picture } from "../../ui/picture.ts";
import type { Evidence } from "./store/evidence.ts";
import { type Complaint, fileReport } from "./store/reports.ts";
import type { SubmissionTable } from "./store/submissions.ts";

/** A kind of thing that players publish. */
export interface SubmissionKind extends SubmissionTable {
  /** A work's content, whether or not it is held. Throws `Missing` unless its maker has published it. */
  read(store: Store, id: number): Promise<Evidence>;
  /** All that such content shows to others. */
  picture(content: string): Promise<Picture>;
}

/** An admin command that the console offers, and asks about first. */
export interface Remedy {
  readonly label: string;
  readonly warning: string;
  /** The words after `admin`. */
  readonly words: readonly string[];
}

/** How a game looks after what players leave in it. `players` is a player and those who have been linked into them. */
export interface Moderation {
  readonly works?: SubmissionKind;
  /** Takes their other traces out of sight, or brings them back. With `again`, it only finishes what was begun. */
  setHidden?(store: Store, playerId: number, hidden: boolean, again: boolean): Promise<unknown>;
  /** What the console offers against a player, short of a ban. It adds the player to the words. */
  remedies?(store: Store, playerId: number): Promise<Remedy[]>;
  /** An entry of the console's front page. A `sign` stands beside it while things are not as usual. */
  control?(store: Store): Promise<Remedy & { readonly sign?: string }>;
  erase(store: Store, players: readonly number[]): Promise<unknown>;
  /** All that it keeps about them, for JSON. */
  export(database: Database, players: readonly number[]): Promise<Record<string, unknown>>;
  /** For `arcade report`: finds something that is not a work. */
  readonly reportable?: {
    readonly noun: string;
    readonly hint: string;
    find(store: Store, text: string): Promise<Complaint>;
    /** The subject of such a complaint, as the content of its evidence has it. */
    picture(store: Store, subject: string, content: string | undefined): Promise<Picture>;
  };
}

export const REPORTED = "Thank you; the moderators will see your report.";

/** New players cost nothing, so each report also costs the address a guess. */
export async function report({ principal, services }: Session, complaint: Complaint, reason: string): Promise<void> {
  if (principal.limits && !principal.limits.guesses.take())
    throw new Failure("Too many reports came from your address; try again in a minute.");
  await fileReport(services.store, (await principal.player()).id, complaint, reason);
}

export async function reportDialog(session: Session, complaint: Complaint): Promise<void> {
  const sent = await session.screens.show(
    textDialog({
      title: `Report this ${complaint.kind}`,
      prompt: "What is wrong with it? You can leave this empty.",
      accept: (reason) => report(session, complaint, reason).then(() => true),
    }),
  );
  if (sent) session.screens.notify(REPORTED);
}
