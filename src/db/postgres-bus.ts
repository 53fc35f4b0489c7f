import { setTimeout as delay } from "node:timers/promises";
import pLimit from "p-limit";
import pg from "pg";
import type { Bus, BusLink } from "./bus.ts";
import { ANSWER_TIME, cut, type PostgresPool } from "./postgres-pool.ts";

export const CHANNEL = "ttycade";
const HEARTBEAT = 1000;
const RETRY = 250;
/** Drop messages once this many are queued. */
const MAX_UNSENT = 1000;

/**
 * The connection that hears the other nodes. Whenever it has been cut, all subscribers are told to look again. Nothing
 * that it asks takes the server any time, so its silence also shows that the pool's connections are lost.
 */
export class PostgresBus implements BusLink {
  #client: pg.Client | undefined;
  #started: Promise<void> | undefined;
  #closed = false;
  readonly #inTurn = pLimit(1);

  constructor(
    readonly pool: PostgresPool,
    readonly bus: Bus,
  ) {}

  envelope(topic: string, message?: string): string {
    return [this.bus.node, topic, message ?? []].flat().join("\n");
  }

  /** Resolves after the first try, whether or not that worked. */
  start(): Promise<void> {
    this.#started ??= new Promise((tried) => void this.#run(tried));
    return this.#started;
  }

  /** Over this one connection, so that messages arrive in order. */
  send(topic: string, message: string): void {
    if (this.#inTurn.pendingCount < MAX_UNSENT)
      this.#ask("select pg_notify($1, $2)", [CHANNEL, this.envelope(topic, message)]).catch(() => {});
  }

  async close(): Promise<void> {
    this.#closed = true;
    await this.#inTurn(async () => this.#client && this.#awaitAnswer(this.#client, this.#client.end()));
  }

  #ask(text: string, values: unknown[] = []): Promise<pg.QueryResult | undefined> {
    return this.#inTurn(() => this.#client && this.#awaitAnswer(this.#client, this.#client.query(text, values)));
  }

  #awaitAnswer<T>(client: pg.Client, answer: Promise<T>): Promise<T> {
    let answered = false;
    const giveUp = (): void => {
      if (answered) return;
      cut(client);
      this.pool.cutAll();
    };
    // If it was this process that stood still, the answer is read before the immediate runs.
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
      client.on("notification", ({ payload = "" }) => {
        const [node, topic = "", ...lines] = payload.split("\n");
        if (node !== this.bus.node) this.bus.deliver(topic, lines.length > 0 ? lines.join("\n") : undefined);
      });
      try {
        await client.connect();
        await this.#awaitAnswer(client, client.query(`listen ${CHANNEL}`));
        this.#client = client;
        tried();
        this.bus.deliverAll();
        // A link that is cut without a word is only found out by asking.
        while (!this.#closed) {
          await delay(HEARTBEAT, undefined, { signal: broken.signal, ref: false });
          await this.#ask("select 1");
          await this.pool.cutLost((text, values) => this.#ask(text, values));
        }
      } catch {
        tried();
      }
      this.#client = undefined;
      client.end().catch(() => {});
      await delay(RETRY, undefined, { ref: false });
    }
  }
}
