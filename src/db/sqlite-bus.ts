// SQLite tells no process of another's changes, so announcements and messages are rows of a table. It is read whenever
// the system says that the database's files have changed.

import { type FSWatcher, watch } from "node:fs";
import { basename, dirname } from "node:path";
import type { Selectable } from "kysely";
import { coalesce } from "../base/coalesce.ts";
import type { Bus, BusLink } from "./bus.ts";
import type { Database, Schema } from "./schema.ts";

/** One commit changes the files several times, so changes are gathered for this long. */
const GATHER_TIME = 15;
/** Read at least this often, since a shared or mounted folder may report no changes. */
const LONGEST_SILENCE = 6000;
/** The same after a failed read, and where the system refuses to watch the folder. */
const POLL_TIME = 100;
/** A process that falls further behind than this many rows tells all its subscribers to read again. */
const KEPT_ROWS = 2000;
/** Drop messages once this many are queued. */
const MAX_UNSENT = 1000;

interface Row {
  readonly topic: string;
  readonly message: string | null;
}

export class SqliteBus implements BusLink {
  readonly #unsent: Row[] = [];
  readonly #poll = coalesce(() => this.#deliverNew());
  /** Unknown until the first read. */
  #lastRead: number | undefined;
  #started: Promise<void> | undefined;
  #watcher: FSWatcher | undefined;
  #gathering: NodeJS.Timeout | undefined;
  #silence: NodeJS.Timeout | undefined;
  #failed = false;
  #closed = false;

  constructor(
    readonly database: Database,
    readonly bus: Bus,
    readonly path: string,
  ) {}

  start(): Promise<void> {
    if (!this.#started && !this.#closed) this.#watch();
    this.#started ??= this.#poll();
    return this.#started;
  }

  async catchUp(): Promise<boolean> {
    await this.#poll();
    return !this.#failed;
  }

  send(topic: string, message: string): void {
    if (this.#unsent.length >= MAX_UNSENT || this.#unsent.push({ topic, message }) > 1) return;
    this.database
      .transaction()
      .execute((transaction) => this.append(transaction, this.#unsent.splice(0)))
      .catch(() => this.#unsent.splice(0));
  }

  /** Runs in the transaction that announces these topics. */
  async append(transaction: Database, rows: readonly Row[]): Promise<void> {
    if (rows.length === 0) return;
    const values = rows.map((row) => ({ ...row, node: this.bus.node }));
    const ids = await transaction.insertInto("messages").values(values).returning("id").execute();
    const mark = ids.find(({ id }) => id % (KEPT_ROWS / 4) === 0);
    if (mark)
      await transaction
        .deleteFrom("messages")
        .where("id", "<", mark.id - KEPT_ROWS)
        .execute();
  }

  close(): void {
    this.#closed = true;
    this.#stop();
  }

  #stop(): void {
    this.#unwatch();
    clearTimeout(this.#gathering);
    clearTimeout(this.#silence);
    this.#started = this.#lastRead = this.#gathering = undefined;
  }

  /** The whole folder, since a commit ends by deleting the journal, or changes only a write-ahead log. */
  #watch(): void {
    const changed = (_event: string, name: string | null): void => {
      if (name !== null && !name.startsWith(basename(this.path))) return;
      this.#gathering ??= setTimeout(() => {
        this.#gathering = undefined;
        void this.#poll();
      }, GATHER_TIME).unref();
    };
    try {
      this.#watcher = watch(dirname(this.path), { persistent: false }, changed).on("error", () => this.#unwatch());
    } catch {
      // The system allows each user only so many watchers.
    }
  }

  #unwatch(): void {
    this.#watcher?.close();
    this.#watcher = undefined;
  }

  /** A failure is left to the next poll. */
  #read(after: number | undefined): Promise<Selectable<Schema["messages"]>[] | undefined> {
    const messages = this.database.selectFrom("messages").selectAll();
    return (
      after === undefined ? messages.orderBy("id", "desc").limit(1) : messages.where("id", ">", after).orderBy("id")
    )
      .execute()
      .catch(() => undefined);
  }

  async #deliverNew(): Promise<void> {
    const after = this.#lastRead;
    const rows = await this.#read(after);
    this.#failed = !rows;
    if (rows) {
      this.#lastRead = rows.at(-1)?.id ?? after ?? 0;
      if (after === undefined || (rows[0]?.id ?? 0) > after + 1) this.bus.deliverAll();
      for (const { node, topic, message } of after === undefined ? [] : rows)
        if (node !== this.bus.node) this.bus.deliver(topic, message ?? undefined);
    }
    if (this.#closed || !this.bus.hasSubscribers) return this.#stop();
    clearTimeout(this.#silence);
    this.#silence = setTimeout(this.#poll, rows && this.#watcher ? LONGEST_SILENCE : POLL_TIME).unref();
  }
}
