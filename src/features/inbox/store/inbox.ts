// Messages reach a player on any node. Posting is an ordinary write, so it works from any process, and can be part of
// the transaction that causes the message.
import { onAbort } from "../../../base/abort.ts";
import { formatRoute, parseRoute, type Route } from "../../../base/route.ts";
import { tryLock } from "../../../db/locks.ts";
import type { Database } from "../../../db/schema.ts";
import type { Store } from "../../../db/store.ts";
import { InboxReader, type InboxRow, inboxTopic, READ_TIME } from "./inbox-reader.ts";

/** The lock that lets only one write at a time delete expired messages. */
const SWEEP_KEY = "expired messages";

export interface Message {
  /** A kick ends the sessions that it reaches. An offer has a route, which the player can accept. */
  readonly kind: "notice" | "kick" | "offer";
  readonly text: string;
  readonly route?: Route;
}

interface Envelope extends Message {
  /** A player, or everybody who is online. */
  readonly to: number | "everybody";
  /**
   * How many milliseconds the message waits for the player to be able to see it; it is then delivered once. Without
   * `keep`, it goes to all the player's current sessions.
   */
  readonly keep?: number;
  /** Another player whom the text names, so that erasing that player also erases the message. */
  readonly about?: number | null;
}

export async function post(database: Database, announce: (topic: string) => void, envelope: Envelope): Promise<void> {
  const { to, kind, text, route, keep, about } = envelope;
  if ((await tryLock(database, [SWEEP_KEY])).has(SWEEP_KEY))
    await database.deleteFrom("inbox").where("expires_at", "<", Date.now()).execute();
  await database
    .insertInto("inbox")
    .values({
      player_id: to === "everybody" ? null : to,
      kind,
      text,
      route: route ? formatRoute(route) : null,
      about_id: about,
      kept: Number(keep !== undefined),
      expires_at: Date.now() + (keep ?? READ_TIME),
    })
    .execute();
  announce(inboxTopic(to === "everybody" ? null : to));
}

export function send(store: Store, envelope: Envelope): Promise<void> {
  return store.write(
    (database, announce) => post(database, announce, envelope),
    [inboxTopic(envelope.to === "everybody" ? null : envelope.to)],
  );
}

interface Recipient {
  /** Whether the player would see a message just now. */
  attentive(): boolean;
  receive(message: Message): void;
}

function messageOf({ kind, text, route }: InboxRow): Message {
  return { kind, text, route: parseRoute(route ?? "") };
}

/** A notice replaces the previous notice on the screen, so notices that arrive together are joined. */
function joinNotices(messages: readonly Message[]): Message[] {
  const texts = messages.filter(({ kind }) => kind === "notice").map(({ text }) => text);
  const others = messages.filter(({ kind }) => kind !== "notice");
  return texts.length === 0 ? others : [{ kind: "notice", text: texts.join(" ") }, ...others];
}

/** Delivers messages to the sessions of this process. */
export class Inbox {
  readonly #recipients = new Map<number, Set<Recipient>>();
  readonly #following = new Map<number, AbortController>();
  readonly #reader: InboxReader;
  #started: Promise<void> | undefined;

  constructor(
    readonly store: Store,
    readonly closed: AbortSignal,
  ) {
    this.#reader = new InboxReader(store, (row) => this.#deliver(row));
  }

  /** Resolves once no new message can be missed. */
  start(): Promise<void> {
    this.#started ??= this.#reader.follow(null, this.closed);
    return this.#started;
  }

  subscribe(playerId: number, recipient: Recipient, signal: AbortSignal): void {
    const recipients = this.#recipients.get(playerId) ?? new Set();
    this.#recipients.set(playerId, recipients.add(recipient));
    if (!this.#following.has(playerId)) this.#follow(playerId);
    onAbort(signal, () => {
      if (!recipients.delete(recipient) || recipients.size > 0) return;
      this.#recipients.delete(playerId);
      this.#following.get(playerId)?.abort();
      this.#following.delete(playerId);
    });
    this.start().catch(this.store.logFault);
  }

  /**
   * Delivers the player's kept messages if a session can show them. Deleting the rows first ensures a single delivery.
   */
  async collect(playerId: number): Promise<void> {
    const attentive = (): Recipient[] => [...(this.#recipients.get(playerId) ?? [])].filter((one) => one.attentive());
    const kept = (database: Database) =>
      database
        .selectFrom("inbox")
        .select("id")
        .where("player_id", "=", playerId)
        .where("kept", "=", 1)
        .where("expires_at", ">=", Date.now());
    if (attentive().length === 0 || !(await this.store.read((database) => kept(database).executeTakeFirst()))) return;
    const rows = await this.store.write(
      async (database) =>
        attentive().length === 0
          ? []
          : database.deleteFrom("inbox").where("id", "in", kept(database)).returningAll().execute(),
      [inboxTopic(playerId)],
    );
    const messages = rows.sort((a, b) => a.id - b.id).map(messageOf);
    for (const message of joinNotices(messages)) for (const recipient of attentive()) recipient.receive(message);
  }

  #follow(playerId: number): void {
    const left = new AbortController();
    this.#following.set(playerId, left);
    this.#reader.follow(playerId, left.signal).catch(this.store.logFault);
  }

  async #deliver(row: InboxRow): Promise<void> {
    const groups =
      row.player_id === null ? [...this.#recipients.values()] : [this.#recipients.get(row.player_id) ?? []];
    if (row.kept && row.player_id !== null) await this.collect(row.player_id);
    else if (!row.kept)
      for (const recipient of groups.flatMap((group) => [...group])) recipient.receive(messageOf(row));
  }
}
