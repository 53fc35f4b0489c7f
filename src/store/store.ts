import { join, resolve } from "node:path";
import envPaths from "env-paths";
import { sql } from "kysely";
import { News } from "./news.ts";
import type { Database } from "./schema.ts";
import { openSqlite } from "./sqlite.ts";

const POLL_TIME = 100;

export function dataFolder(): string {
  return resolve(process.env.ARCADE_HOME || envPaths("ttycade", { suffix: "" }).data);
}

/** A transaction's work. Those who watch a topic that it announces are told once it is committed. */
export type Change<T> = (database: Database, announce: (topic: string) => void) => Promise<T>;

/** The database, opened on first use, so that a command that is refused early creates nothing. */
export class Store {
  readonly #news = new News();
  #opening: Promise<Database> | undefined;
  #poll: NodeJS.Timeout | undefined;
  #version: number | undefined;

  constructor(readonly folder: string) {}

  async read<T>(query: (database: Database) => Promise<T>): Promise<T> {
    this.#opening ??= openSqlite(join(this.folder, "arcade.db"));
    return query(await this.#opening);
  }

  /** One transaction, on disk by the time the promise resolves. */
  async write<T>(change: Change<T>): Promise<T> {
    const topics = new Set<string>();
    const result = await this.read((database) =>
      database.transaction().execute((transaction) => change(transaction, (topic) => topics.add(topic))),
    );
    for (const topic of topics) this.#news.tell(topic);
    return result;
  }

  /** Calls back when this or another process may have changed something under that topic. */
  watch(topic: string, callback: () => void, signal: AbortSignal): void {
    this.#news.listen(topic, callback, signal);
    this.#poll ??= setTimeout(() => this.#lookForOthers(), POLL_TIME).unref();
  }

  /** Waits for the changes that are under way. */
  async close(): Promise<void> {
    await (await this.#opening?.catch(() => undefined))?.destroy();
  }

  async #lookForOthers(): Promise<void> {
    const version = await this.read((database) =>
      sql<{ data_version: number }>`pragma data_version`.execute(database),
    ).then(
      ({ rows }) => rows[0]?.data_version,
      () => this.#version,
    );
    if (version !== this.#version) this.#news.tellAll();
    this.#version = version;
    if (this.#news.wanted) this.#poll?.refresh();
    else this.#poll = undefined;
  }
}
