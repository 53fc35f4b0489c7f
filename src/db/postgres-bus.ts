import { setTimeout as delay } from "node:timers/promises";
import pg from "pg";
import type { Bus, BusLink } from "./bus.ts";

export const CHANNEL = "ttycade";
const HEARTBEAT = 1000;
const PATIENCE = 3000;
const RETRY = 250;
/** Drop messages once this many are queued. */
const MAX_UNSENT = 1000;

/** The connection that hears the other nodes. Whenever it has been cut, all subscribers are told to look again. */
export class PostgresBus implements BusLink {
  #client: pg.Client | undefined;
  #started: Promise<void> | undefined;
  #closed = false;
  #sending: Promise<unknown> = Promise.resolve();
  #unsent = 0;

  constructor(
    readonly config: pg.ClientConfig,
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
    if (this.#unsent < MAX_UNSENT)
      this.#ask("select pg_notify($1, $2)", [CHANNEL, this.envelope(topic, message)]).catch(() => {});
  }

  async close(): Promise<void> {
    this.#closed = true;
    await this.#sending;
    await this.#client?.end().catch(() => {});
  }

  #ask(text: string, values: string[] = []): Promise<unknown> {
    this.#unsent++;
    const answer = this.#sending.then(() => this.#client?.query(text, values)).finally(() => this.#unsent--);
    this.#sending = answer.catch(() => {});
    return answer;
  }

  async #run(tried: () => void): Promise<void> {
    while (!this.#closed) {
      const client = new pg.Client({ ...this.config, application_name: "ttycade listener", query_timeout: PATIENCE });
      const cut = new AbortController();
      client.on("error", () => cut.abort());
      client.on("notification", ({ payload = "" }) => {
        const [node, topic = "", ...lines] = payload.split("\n");
        if (node !== this.bus.node) this.bus.deliver(topic, lines.length > 0 ? lines.join("\n") : undefined);
      });
      try {
        await client.connect();
        await client.query(`listen ${CHANNEL}`);
        this.#client = client;
        tried();
        this.bus.deliverAll();
        // A link that is cut without a word is only found out by asking.
        while (!this.#closed)
          await delay(HEARTBEAT, undefined, { signal: cut.signal, ref: false }).then(() => this.#ask("select 1"));
      } catch {
        tried();
      }
      this.#client = undefined;
      client.end().catch(() => {});
      await delay(RETRY, undefined, { ref: false });
    }
  }
}
