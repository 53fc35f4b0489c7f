import { Failure } from "../base/failure.ts";
import type { Database } from "../db/schema.ts";
import type { Store } from "../db/store.ts";
import { type Complaint, fileReport } from "../services/moderation/reports.ts";
import type { WorkTable } from "../services/moderation/works.ts";
import type { Session } from "../session/session.ts";
import { textDialog } from "../ui/dialogs.ts";
import type { Panel } from "./lobby.ts";

/** A kind of thing that players publish. */
export interface WorkKind extends WorkTable {
  /** Shows one to a moderator, public or not. */
  preview(session: Session, id: number): Promise<Panel["draw"]>;
}

/** How a game looks after what players leave in it. `players` is a player and those who have been linked into them. */
export interface Moderation {
  readonly works?: WorkKind;
  /** Takes their other traces out of sight, or brings them back. With `again`, it only finishes what was begun. */
  setHidden?(store: Store, playerId: number, hidden: boolean, again: boolean): Promise<unknown>;
  /** What the console offers against a player, short of a ban: the words after `admin`, to which it adds the player. */
  readonly remedy?: { readonly label: string; readonly warning: string; readonly words: readonly string[] };
  erase(store: Store, players: readonly number[]): Promise<unknown>;
  /** All that it keeps about them, for JSON. */
  export(database: Database, players: readonly number[]): Promise<Record<string, unknown>>;
  /** For `arcade report`: finds something that is not a work. */
  readonly reportable?: {
    readonly noun: string;
    readonly hint: string;
    find(store: Store, text: string): Promise<Complaint>;
    /** Shows a moderator the subject of such a complaint. */
    preview?(store: Store, subject: string): Promise<Panel["draw"]>;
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
