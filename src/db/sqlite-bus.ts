// SQLite tells no process of another's changes, so announcements and messages are rows of a table, which is polled.

import { statSync } from "node:fs";
import type { Selectable } from "kysely";
import type { Bus, BusLink } from "./bus.ts";
import type { Database, Schema } from "./schema.ts";

const POLL_TIME = 100;
/** Messages come from games in real time, so polling is quicker for a while after each. */
const BUSY_POLL_TIME = 15;
const BUSY_TIME = 2000;
/** Query at least this often, since some file systems keep modification times only to the second. */
const LONGEST_SILENCE = 3000;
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
  #lastRead = 0;
  #busyUntil = 0;
  #askedAt = 0;
  #started: Promise<void> | undefined;
  #timer: NodeJS.Timeout | undefined;
  #closed = false;
  /** The file's modification time at the last two polls. The time is coarse, so two commits may share one value. */
  #stamps: readonly (number | undefined)[] = [];

  constructor(
    readonly database: Database,
    readonly bus: Bus,
    readonly path: string,
  ) {}

  start(): Promise<void> {
    this.#started ??= this.#poll(true);
    return this.#started;
  }

  send(topic: string, message: string): void {
    this.#busyUntil = performance.now() + BUSY_TIME;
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
    clearTimeout(this.#timer);
  }

  /** Asks the database only if its file has changed, which keeps an idle process idle. A failure is left to the next poll. */
  async #read(first: boolean): Promise<Selectable<Schema["messages"]>[] | undefined> {
    try {
      // If another tool has turned on the write-ahead log, commits change only the log file.
      const log = statSync(`${this.path}-wal`, { throwIfNoEntry: false });
      const stamp = Math.max(statSync(this.path).mtimeMs, log?.mtimeMs ?? 0);
      const [last, before] = this.#stamps;
      if (!first && stamp === last && stamp === before && performance.now() < this.#askedAt + LONGEST_SILENCE)
        return [];
      const messages = this.database.selectFrom("messages").selectAll();
      const rows = await (first
        ? messages.orderBy("id", "desc").limit(1)
        : messages.where("id", ">", this.#lastRead).orderBy("id")
      ).execute();
      this.#stamps = [stamp, last];
      this.#askedAt = performance.now();
      return rows;
    } catch {
      return undefined;
    }
  }

  async #poll(first: boolean): Promise<void> {
    const rows = await this.#read(first);
    const oldest = rows?.[0];
    const missed = first || (oldest !== undefined && oldest.id > this.#lastRead + 1);
    this.#lastRead = rows?.at(-1)?.id ?? this.#lastRead;
    if (rows && missed) this.bus.deliverAll();
    for (const { node, topic, message } of first ? [] : (rows ?? [])) {
      if (node === this.bus.node) continue;
      if (message !== null) this.#busyUntil = performance.now() + BUSY_TIME;
      this.bus.deliver(topic, message ?? undefined);
    }
    if (this.#closed || !this.bus.hasSubscribers) this.#started = undefined;
    else
      this.#timer = setTimeout(
        () => this.#poll(first && !rows),
        performance.now() < this.#busyUntil ? BUSY_POLL_TIME : POLL_TIME,
      ).unref();
  }
}
