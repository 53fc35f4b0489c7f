// Messages reach a player wherever they are. Posting is a write like any other, so it can be part of the transaction that
// gives the reason for it, and it works from any process.
import type { Selectable } from "kysely";
import { onAbort } from "../base/abort.ts";
import { coalesce } from "../base/coalesce.ts";
import { formatRoute, parseRoute, type Route } from "../base/route.ts";
import type { Database, Schema } from "../db/schema.ts";
import type { Store } from "../db/store.ts";

const TOPIC = "inbox";
/** Long enough for any running process to read a message that is not kept. */
const READ_TIME = 60_000;

export interface Message {
  /** A kick ends the sessions that it reaches. An offer has a route, which the player can accept. */
  readonly kind: "notice" | "kick" | "offer";
  readonly text: string;
  readonly route?: Route;
}

export interface Envelope extends Message {
  /** A player, or everybody who is online. */
  readonly to: number | "everybody";
  /** For how many milliseconds it waits until the player can see it. It is then delivered once. Without this, it goes to all their present sessions. */
  readonly keep?: number;
  /** Another player whom the text names, so that it can be erased with them. */
  readonly about?: number | null;
}

export async function post(database: Database, announce: (topic: string) => void, envelope: Envelope): Promise<void> {
  const { to, kind, text, route, keep, about } = envelope;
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
  announce(TOPIC);
}

export function send(store: Store, envelope: Envelope): Promise<void> {
  return store.write((database, announce) => post(database, announce, envelope));
}

export interface Recipient {
  /** Whether the player would see a message just now. */
  attentive(): boolean;
  receive(message: Message): void;
}

type Row = Selectable<Schema["inbox"]>;

function messageOf({ kind, text, route }: Row): Message {
  return { kind, text, route: parseRoute(route ?? "") };
}

/** A notice replaces the one before it on the screen, so those that come together are made one. */
function joinNotices(messages: readonly Message[]): Message[] {
  const texts = messages.filter(({ kind }) => kind === "notice").map(({ text }) => text);
  const others = messages.filter(({ kind }) => kind !== "notice");
  return texts.length === 0 ? others : [{ kind: "notice", text: texts.join(" ") }, ...others];
}

/** Delivers messages to the sessions of this process. */
export class Inbox {
  readonly #recipients = new Map<number, Set<Recipient>>();
  readonly #read = coalesce(() => this.#readNew());
  #started: Promise<void> | undefined;
  #lastRead = 0;

  constructor(
    readonly store: Store,
    readonly closed: AbortSignal,
  ) {}

  /** Resolves once no new message can be missed. */
  start(): Promise<void> {
    this.#started ??= this.#start().catch((error) => {
      this.#started = undefined;
      throw error;
    });
    return this.#started;
  }

  subscribe(playerId: number, recipient: Recipient, signal: AbortSignal): void {
    const recipients = this.#recipients.get(playerId) ?? new Set();
    this.#recipients.set(playerId, recipients.add(recipient));
    onAbort(signal, () => recipients.delete(recipient) && recipients.size === 0 && this.#recipients.delete(playerId));
    this.start().catch(() => {});
  }

  /** Delivers what has been kept for the player, if they are there to see it. Taking it is what makes that happen once. */
  async collect(playerId: number): Promise<void> {
    const attentive = (): Recipient[] => [...(this.#recipients.get(playerId) ?? [])].filter((one) => one.attentive());
    const kept = (database: Database) =>
      database.selectFrom("inbox").select("id").where("player_id", "=", playerId).where("kept", "=", 1);
    if (attentive().length === 0 || !(await this.store.read((database) => kept(database).executeTakeFirst()))) return;
    const rows = await this.store.write(async (database) =>
      attentive().length === 0
        ? []
        : database.deleteFrom("inbox").where("id", "in", kept(database)).returningAll().execute(),
    );
    const messages = rows
      .filter(({ expires_at }) => expires_at >= Date.now())
      .sort((a, b) => a.id - b.id)
      .map(messageOf);
    for (const message of joinNotices(messages)) for (const recipient of attentive()) recipient.receive(message);
  }

  async #start(): Promise<void> {
    const last = await this.store.read((database) =>
      database.selectFrom("inbox").select("id").orderBy("id", "desc").limit(1).executeTakeFirst(),
    );
    this.#lastRead = last?.id ?? 0;
    this.store.bus.subscribe(TOPIC, () => this.#read().catch(() => {}), this.closed);
  }

  async #readNew(): Promise<void> {
    const rows = await this.store.read((database) =>
      database.selectFrom("inbox").selectAll().where("id", ">", this.#lastRead).orderBy("id").execute(),
    );
    for (const row of rows) {
      const groups =
        row.player_id === null ? [...this.#recipients.values()] : [this.#recipients.get(row.player_id) ?? []];
      if (row.kept) await this.collect(row.player_id ?? 0);
      else for (const recipient of groups.flatMap((group) => [...group])) recipient.receive(messageOf(row));
      this.#lastRead = row.id;
    }
  }
}
