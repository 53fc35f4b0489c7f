import { join, resolve } from "node:path";
import envPaths from "env-paths";
import { UsageFailure } from "../base/failure.ts";
import { type Backend, StoreFailure } from "./backend.ts";
import { News } from "./news.ts";
import type { Database } from "./schema.ts";
import { openSqlite } from "./sqlite.ts";

export function dataFolder(): string {
  return resolve(process.env.ARCADE_HOME || envPaths("ttycade", { suffix: "" }).data);
}

/** A transaction's work. Those who watch a topic that it announces are told once it is committed. */
export type Change<T> = (database: Database, announce: (topic: string) => void) => Promise<T>;

/** The database, opened on first use, so that a command that is refused early creates nothing. */
export class Store {
  /** Why the last write failed, if that was the database's fault. */
  trouble: StoreFailure | undefined;
  readonly #news = new News();
  #opening: Promise<Backend> | undefined;

  /** Without a `url`, it is SQLite in the folder. The url can be changed until the first use. */
  constructor(
    readonly folder: string,
    public url?: string,
  ) {}

  get isPostgres(): boolean {
    return /^postgres(ql)?:\/\//.test(this.url ?? "");
  }

  async read<T>(query: (database: Database) => Promise<T>): Promise<T> {
    return query((await this.#backend()).database);
  }

  async snapshot<T>(query: (database: Database) => Promise<T>): Promise<T> {
    return (await this.#backend()).snapshot(query);
  }

  /** One transaction, on disk by the time the promise resolves. Writers take turns, in all processes. */
  async write<T>(change: Change<T>): Promise<T> {
    const topics = new Set<string>();
    try {
      const result = await (await this.#backend()).write(
        (database) => change(database, (topic) => topics.add(topic)),
        topics,
      );
      this.trouble = undefined;
      for (const topic of topics) this.#news.tell(topic);
      return result;
    } catch (error) {
      if (error instanceof StoreFailure) this.trouble = error;
      throw error;
    }
  }

  /** Calls back when this or another process may have changed something under that topic, or has sent a signal. */
  watch(topic: string, callback: (message: string | undefined) => void, signal: AbortSignal): void {
    this.#news.listen(topic, callback, signal);
    // If it cannot be opened, the watcher's own queries say so.
    this.listen().catch(() => {});
  }

  async listen(): Promise<void> {
    await (await this.#backend()).listen();
  }

  /** A message of under 7,000 bytes to the other nodes. It is not stored, may be lost, and needs PostgreSQL. */
  signal(topic: string, message: string): void {
    this.#backend().then(
      (backend) => backend.signal?.(topic, message),
      () => {},
    );
  }

  /** Waits for the changes that are under way. */
  async close(): Promise<void> {
    await (await this.#opening?.catch(() => undefined))?.close();
  }

  #backend(): Promise<Backend> {
    this.#opening ??= this.#open();
    return this.#opening;
  }

  async #open(): Promise<Backend> {
    const { url } = this;
    if (url && this.isPostgres) return (await import("./postgres.ts")).openPostgres(url, this.#news);
    if (url && !/^sqlite:./.test(url))
      throw new UsageFailure("A database is given as postgres://USER@HOST/NAME, or as sqlite:FILE.");
    return openSqlite(url ? resolve(url.replace(/^sqlite:(\/\/)?/, "")) : join(this.folder, "arcade.db"), this.#news);
  }
}
