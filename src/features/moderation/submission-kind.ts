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
  /** A submission's content, even if it is hidden. Throws `Missing` unless its author has published it. */
  read(store: Store, id: number): Promise<Evidence>;
  /** Everything that this content shows to other players. */
  picture(content: string): Promise<Picture>;
}

/** An admin command that the console offers, and asks about first. */
export interface Remedy {
  readonly label: string;
  readonly warning: string;
  /** The words after `admin`. */
  readonly words: readonly string[];
}

/** A game's hooks for moderating player content. `players` is a player and all who have been merged into them. */
export interface Moderation {
  readonly works?: SubmissionKind;
  /**
   * Hides or restores the player's content other than submissions. With `again`, only finishes an earlier, interrupted
   * call.
   */
  setHidden?(store: Store, playerId: number, hidden: boolean, again: boolean): Promise<unknown>;
  /** The console's actions against a player, short of a ban. The console appends the player's ID to the words. */
  remedies?(store: Store, playerId: number): Promise<Remedy[]>;
  /** An entry on the console's front page. `sign` is a badge for an unusual state, such as "frozen". */
  control?(store: Store): Promise<Remedy & { readonly sign?: string }>;
  erase(store: Store, players: readonly number[]): Promise<unknown>;
  /** All the game's data about these players, for the JSON export. */
  export(database: Database, players: readonly number[]): Promise<Record<string, unknown>>;
  /** For `arcade report`: finds content that is not a submission. */
  readonly reportable?: {
    readonly noun: string;
    readonly hint: string;
    find(store: Store, text: string): Promise<Complaint>;
    /** Draws the reported subject as its evidence recorded it. */
    picture(store: Store, subject: string, content: string | undefined): Promise<Picture>;
  };
}

export const REPORTED = "Thank you; the moderators will see your report.";

/** Anybody can create new players, so each report also takes a token from the address's limit on guesses. */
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
