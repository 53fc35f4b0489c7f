import { createHash } from "node:crypto";
import { setTimeout as delay } from "node:timers/promises";
import { sql } from "kysely";
import pLimit from "p-limit";
import pg from "pg";
import { markHandled } from "../base/abort.ts";
import type { Bus, BusLink } from "./bus.ts";
import { ANSWER_TIME, cut, type PostgresPool } from "./postgres-pool.ts";
import type { Database } from "./schema.ts";

const HEARTBEAT = 1000;
const RETRY = 250;
/** Drop messages once this many are queued. */
const MAX_UNSENT = 1000;
/** A notification holds under 8,000 bytes, and a character takes up to four. */
const PIECE = /.{1,1900}/gsu;

/** A channel name is limited to 63 bytes and a topic is not, so the name is a hash. */
function channelOf(topic: string): string {
  return createHash("sha256").update(topic).digest("base64url").slice(0, 16);
}

/**
 * The LISTEN connection to the other nodes. Each topic is a channel, so PostgreSQL sends only what this node subscribes
 * to. Whenever listening begins for a topic, as after a reconnection, its subscribers are told to read again. All
 * queries on this connection are instant, so a timeout here also means that the pool's connections are lost.
 */
export class PostgresBus implements BusLink {
  #client: pg.Client | undefined;
  #started: Promise<void> | undefined;
  #closed = false;
  readonly #queue = pLimit(1);
  readonly #listening = new Set<string>();
  /** The topics whose subscriptions changed since `#syncChannels` last ran. */
  readonly #changed = new Set<string>();
  #syncing: Promise<void> | undefined;

  constructor(
    readonly pool: PostgresPool,
    readonly bus: Bus,
  ) {}

  /** Resolves after the first try, whether or not that worked. */
  async start(): Promise<void> {
    this.#started ??= new Promise((tried) => void this.#run(tried));
    await this.#started;
    await this.#syncing;
  }

  /** The LISTEN is queued before any later message, so a reply to that message cannot be missed. */
  update(topic: string): void {
    if (this.#closed) return;
    if (this.#changed.size === 0) this.#syncing = this.#queue(() => this.#syncChannels());
    this.#changed.add(topic);
  }

  /** Runs in the transaction that announces these topics. */
  async announce(transaction: Database, topics: readonly string[]): Promise<void> {
    if (topics.length === 0) return;
    const news = topics.flatMap((topic) => this.#pieces(topic).map((piece) => ({ topic, piece })));
    await sql`select pg_notify(channel, piece)
      from unnest(${news.map(({ topic }) => channelOf(topic))}::text[], ${news.map(({ piece }) => piece)}::text[])
      as news (channel, piece)`.execute(transaction);
  }

  /** Uses the listening connection and not the pool, so that messages arrive in order. */
  send(topic: string, message: string): void {
    // Messages may be lost. The heartbeat finds a broken connection, and subscribers are then told to read again.
    if (this.#queue.pendingCount < MAX_UNSENT)
      markHandled(
        this.#ask("select pg_notify($1, unnest($2::text[]))", [channelOf(topic), this.#pieces(topic, message)]),
      );
  }

  async close(): Promise<void> {
    this.#closed = true;
    await this.#queue(async () => this.#client && this.#awaitAnswer(this.#client, this.#client.end()));
  }

  /**
   * A transaction's notifications arrive together and in order, but equal ones only once. So each piece begins with the
   * number of those that follow.
   */
  #pieces(topic: string, message?: string): string[] {
    const pieces = [this.bus.node, topic, message ?? []].flat().join("\n").match(PIECE) ?? [];
    return pieces.map((piece, index) => `${pieces.length - 1 - index} ${piece}`);
  }

  async #syncChannels(): Promise<void> {
    const client = this.#client;
    const topics = [...this.#changed].filter((topic) => this.bus.follows(topic) !== this.#listening.has(topic));
    this.#changed.clear();
    if (!client || topics.length === 0) return;
    const added = new Set(topics.filter((topic) => !this.#listening.delete(topic)));
    const commands = topics.map((topic) => `${added.has(topic) ? "listen" : "unlisten"} "${channelOf(topic)}"`);
    try {
      await this.#awaitAnswer(client, client.query(commands.join(";")));
    } catch {
      return cut(client);
    }
    for (const topic of added) this.#listening.add(topic);
    for (const topic of added) this.bus.deliver(topic);
  }

  #ask(text: string, values: unknown[] = []): Promise<pg.QueryResult | undefined> {
    return this.#queue(() => this.#client && this.#awaitAnswer(this.#client, this.#client.query(text, values)));
  }

  #awaitAnswer<T>(client: pg.Client, answer: Promise<T>): Promise<T> {
    let answered = false;
    const giveUp = (): void => {
      if (answered) return;
      cut(client);
      this.pool.cutAll();
    };
    // If this process was stalled, a reply that has arrived is read before the immediate runs.
    const overdue = setTimeout(() => setImmediate(giveUp), ANSWER_TIME);
    return answer.finally(() => {
      answered = true;
      clearTimeout(overdue);
    });
  }

  async #run(tried: () => void): Promise<void> {
    while (!this.#closed) {
      const client = new pg.Client({ ...this.pool.config, application_name: "ttycade listener" });
      const broken = new AbortController();
      client.on("error", () => broken.abort());
      const pieces: string[] = [];
      client.on("notification", ({ payload = "" }) => {
        pieces.push(payload.slice(payload.indexOf(" ") + 1));
        if (!payload.startsWith("0 ")) return;
        const [node, topic = "", ...lines] = pieces.splice(0).join("").split("\n");
        if (node !== this.bus.node) this.bus.deliver(topic, lines.length > 0 ? lines.join("\n") : undefined);
      });
      try {
        await client.connect();
        await this.#awaitAnswer(client, client.query("select 1"));
        this.#listening.clear();
        this.#client = client;
        for (const topic of this.bus.topics) this.update(topic);
        tried();
        // Only a heartbeat detects a connection that was dropped silently.
        while (!this.#closed) {
          await delay(HEARTBEAT, undefined, { signal: broken.signal, ref: false });
          await this.#ask("select 1");
          await this.pool.cutLost((text, values) => this.#ask(text, values));
        }
      } catch {
        tried();
      }
      this.#client = undefined;
      markHandled(client.end());
      await delay(RETRY, undefined, { ref: false });
    }
  }
}
