import { join, resolve } from "node:path";
import envPaths from "env-paths";
import type { Database } from "./schema.ts";
import { openSqlite } from "./sqlite.ts";

export function dataFolder(): string {
  return resolve(process.env.ARCADE_HOME || envPaths("ttycade", { suffix: "" }).data);
}

/** The database, opened on first use, so that a command that is refused early creates nothing. */
export class Store {
  #opening: Promise<Database> | undefined;

  constructor(readonly folder: string) {}

  async read<T>(query: (database: Database) => Promise<T>): Promise<T> {
    this.#opening ??= openSqlite(join(this.folder, "arcade.db"));
    return query(await this.#opening);
  }

  /** One transaction, on disk by the time the promise resolves. */
  write<T>(change: (database: Database) => Promise<T>): Promise<T> {
    return this.read((database) => database.transaction().execute(change));
  }

  /** Waits for the changes that are under way. */
  async close(): Promise<void> {
    await (await this.#opening?.catch(() => undefined))?.destroy();
  }
}
