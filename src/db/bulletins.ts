import { randomUUID } from "node:crypto";
import { coalesce } from "../base/coalesce.ts";
import { Listeners } from "../base/listeners.ts";
import type { Store } from "./store.ts";

const LIFETIME = 30_000;
/** Changes are gathered for this long, so that a rush of arrivals is one write. */
const DELAY = 250;

/** A list that each process keeps on one topic, and sees the others' of. That of a process that dies fades away. */
export class Bulletin<Item> {
  others: readonly Item[] = [];
  readonly changes = new Listeners();
  readonly #author = randomUUID();
  readonly #read = coalesce(() => this.#load());
  readonly #write = coalesce(() => this.#save());
  #timer: NodeJS.Timeout | undefined;
  #watching: AbortController | undefined;
  #due = Infinity;

  constructor(
    readonly store: Store,
    readonly topic: string,
    readonly own: () => readonly Item[],
  ) {}

  /** Says that this process's list has changed. The others' are only followed while it is not empty. */
  changed(delay = DELAY): void {
    if (Date.now() + delay >= this.#due) return;
    this.#due = Date.now() + delay;
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.flush(), delay).unref();
  }

  /** Writes it now. A failure is left to the next time. */
  async flush(): Promise<void> {
    this.#due = Infinity;
    await this.#write().catch(() => {});
    if (this.own().length > 0) this.changed(LIFETIME / 3);
  }

  async #save(): Promise<void> {
    const { topic } = this;
    const author = this.#author;
    const items = this.own();
    if (items.length === 0) {
      this.#watching?.abort();
      this.#watching = undefined;
    } else if (!this.#watching) {
      this.#watching = new AbortController();
      this.store.watch(topic, () => this.#read().catch(() => {}), this.#watching.signal);
    }
    await this.store.write(async (database, announce) => {
      const stale = database.deleteFrom("bulletins");
      await stale.where((row) => row.or([row("author", "=", author), row("until", "<", Date.now())])).execute();
      if (items.length > 0)
        await database
          .insertInto("bulletins")
          .values({ author, topic, items: JSON.stringify(items), until: Date.now() + LIFETIME })
          .execute();
      announce(topic);
    });
  }

  async #load(): Promise<void> {
    const rows = await this.store.read((database) =>
      database
        .selectFrom("bulletins")
        .select("items")
        .where("topic", "=", this.topic)
        .where("author", "!=", this.#author)
        .where("until", ">", Date.now())
        .orderBy("author")
        .execute(),
    );
    const others = rows.flatMap(({ items }): Item[] => JSON.parse(items));
    if (JSON.stringify(others) === JSON.stringify(this.others)) return;
    this.others = others;
    this.changes.emit();
  }
}
