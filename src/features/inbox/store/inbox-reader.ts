// Reads new messages for the players of one process. Each player has a topic, so only their own nodes are woken.
// Messages are not committed in ID order, so the reader keeps a set of seen IDs instead of a cursor.
import type { Selectable } from "kysely";
import { coalesce } from "../../../base/coalesce.ts";
import type { Database, Schema } from "../../../db/schema.ts";
import type { Store } from "../../../db/store.ts";

/** The lifetime of a message without `keep`: long enough for any running process to read it. */
export const READ_TIME = 60_000;

export type InboxRow = Selectable<Schema["inbox"]>;

/** A player, or null for everybody. */
type Addressee = number | null;

export function inboxTopic(to: Addressee): string {
  return `inbox ${to ?? "everybody"}`;
}

interface Mailbox {
  readonly to: Addressee;
  readonly since: number;
  readonly closed: AbortSignal;
  /** The IDs of the messages that have been delivered, or that predate the mailbox. */
  seen?: Promise<Set<number>> | undefined;
}

function messagesTo(database: Database, addressees: readonly Addressee[]) {
  const players = addressees.filter((to) => to !== null);
  return database
    .selectFrom("inbox")
    .where((row) =>
      row.or([
        ...(players.length > 0 ? [row("player_id", "in", players)] : []),
        ...(addressees.includes(null) ? [row("player_id", "is", null)] : []),
      ]),
    );
}

export class InboxReader {
  readonly #due = new Set<Mailbox>();
  readonly #read = coalesce(() => this.#readDue());

  constructor(
    readonly store: Store,
    readonly deliver: (row: InboxRow) => Promise<void>,
  ) {}

  /** Delivers new messages until the signal aborts. Resolves once the earlier messages are marked as seen. */
  async follow(to: Addressee, signal: AbortSignal): Promise<void> {
    const mailbox: Mailbox = { to, since: Date.now(), closed: signal };
    const look = (): void => {
      this.#due.add(mailbox);
      this.#read().catch(this.store.logFault);
    };
    this.store.bus.subscribe(inboxTopic(to), look, signal);
    await this.#seenIn(mailbox);
  }

  #seenIn(mailbox: Mailbox): Promise<Set<number>> {
    const earlier = (database: Database) =>
      messagesTo(database, [mailbox.to])
        .select("id")
        .where("kept", "=", 0)
        .where("expires_at", "<=", mailbox.since + READ_TIME)
        .execute();
    mailbox.seen ??= this.store.read(earlier).then(
      (rows) => new Set(rows.map(({ id }) => id)),
      (error) => {
        mailbox.seen = undefined;
        throw error;
      },
    );
    return mailbox.seen;
  }

  async #readDue(): Promise<void> {
    const due = [...this.#due].filter(({ closed }) => !closed.aborted);
    this.#due.clear();
    if (due.length === 0) return;
    try {
      const seen = new Map<Addressee, Set<number>>();
      for (const mailbox of due) seen.set(mailbox.to, await this.#seenIn(mailbox));
      const rows = await this.store.read((database) =>
        messagesTo(database, [...seen.keys()])
          .selectAll()
          .orderBy("id")
          .execute(),
      );
      const stored = new Set(rows.map(({ id }) => id));
      for (const ids of seen.values()) for (const id of ids) if (!stored.has(id)) ids.delete(id);
      for (const row of rows) {
        const ids = seen.get(row.player_id);
        if (!ids?.has(row.id)) await this.deliver(row);
        ids?.add(row.id);
      }
    } catch (error) {
      for (const mailbox of due) this.#due.add(mailbox);
      throw error;
    }
  }
}
