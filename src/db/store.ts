import { existsSync, realpathSync } from "node:fs";
import { join, resolve } from "node:path";
import { setTimeout as delay } from "node:timers/promises";
import envPaths from "env-paths";
import { inChunks } from "../base/chunks.ts";
import { isBug, UsageFailure } from "../base/failure.ts";
import { Listeners } from "../base/listeners.ts";
import { type Backend, StoreFailure } from "./backend.ts";
import { Bus } from "./bus.ts";
import { Clock } from "./clock.ts";
import { tryLock } from "./locks.ts";
import type { Database } from "./schema.ts";
import { openSqlite } from "./sqlite.ts";
import type { Storage } from "./storage.ts";
import { type Change, WriteQueue } from "./write-queue.ts";

/** Several times the interval at which another SQLite process polls for the write lock. */
const REST_TIME = 10;
/** Keys in one transaction. PostgreSQL's shared lock table has room for 64 locks per allowed connection. */
const MAX_KEYS = 500;

export function dataFolder(): string {
  return resolve(process.env.ARCADE_HOME || envPaths("ttycade", { suffix: "" }).data);
}

export interface Transaction {
  readonly database: Database;
  announce(topic: string): void;
}

/** The database, opened on first use, so that a command that is refused early creates nothing. */
export class Store {
  /** Why the last write failed, if that was the database's fault. */
  trouble: StoreFailure | undefined;
  /** Told whenever a read or a write fails by the database's fault. */
  readonly failures = new Listeners();
  /** Set on a server, whose players must not learn the database's path or address from a failure. */
  hidesLocation = false;
  /** Set for the target of a copy. Otherwise an existing but empty SQLite file is refused, because its data was lost. */
  mayBeEmpty = false;
  /** Told of bugs in work that nobody waits for, such as a subscriber's. */
  readonly faults = new Listeners<unknown>();
  /** The rejection handler for background work. Failures and aborts are dropped; housekeeping logs a failing database. */
  readonly logFault = (error: unknown): void => {
    if (isBug(error) && !this.#closed) this.faults.emit(error);
  };
  readonly bus = new Bus(
    async () => (await this.#backend()).bus,
    (error) => this.faults.emit(error),
  );
  readonly clock = new Clock(this, (error) => this.faults.emit(error));
  readonly #writes = new WriteQueue(
    () => this.#backend(),
    (topics) => {
      this.trouble = undefined;
      for (const topic of topics) this.bus.deliver(topic);
    },
  );
  #opening: Promise<Backend> | undefined;
  /** Once this is set, background queries that are still under way are expected to fail. */
  #closed = false;

  /** Without a `url`, it is SQLite in the folder. The url can be changed until the first use. */
  constructor(
    readonly folder: string,
    public url?: string,
    readonly storages: readonly Storage[] = [],
  ) {}

  get isPostgres(): boolean {
    return /^postgres(ql)?:\/\//.test(this.url ?? "");
  }

  /** Whether reading would find data, and not make a new database. */
  get exists(): boolean {
    return this.isPostgres || existsSync(this.sqlitePath);
  }

  /** With links followed, as SQLite does to name the journal. */
  get sqlitePath(): string {
    const { url, folder } = this;
    if (url && !/^sqlite:./.test(url))
      throw new UsageFailure("A database is given as postgres://USER@HOST/NAME, or as sqlite:FILE.");
    const path = url ? resolve(url.replace(/^sqlite:(\/\/)?/, "")) : join(folder, "arcade.db");
    return existsSync(path) ? realpathSync(path) : path;
  }

  async read<T>(query: (database: Database) => Promise<T>): Promise<T> {
    return this.#backend()
      .then(({ database }) => query(database))
      .catch((error) => this.#fail(error));
  }

  async snapshot<T>(query: (database: Database) => Promise<T>): Promise<T> {
    return this.#backend()
      .then((backend) => backend.snapshot(query))
      .catch((error) => this.#fail(error));
  }

  /**
   * Runs one transaction, which is on disk when the promise resolves. Without keys, the write is exclusive across all
   * processes. With keys, other writes may run beside it, and it may be rolled back and retried, so it must change
   * nothing but the database; see locks.ts.
   */
  async write<T>(change: Change<T>, keys?: readonly string[]): Promise<T> {
    try {
      return await this.#writes.add(change, this.isPostgres ? keys : undefined);
    } catch (error) {
      if (error instanceof StoreFailure) this.trouble = error;
      return this.#fail(error);
    }
  }

  /**
   * Applies one change to many items, each under its own key. Items whose keys are free are written in a batch and the
   * rest one by one, so that a locked item delays no other.
   */
  async writeEach<Item>(
    items: readonly Item[],
    keyOf: (item: Item) => string,
    change: (database: Database, items: readonly Item[]) => Promise<void>,
  ): Promise<void> {
    const writeFree = async (database: Database, some: readonly Item[]): Promise<Item[]> => {
      const taken = await tryLock(database, some.map(keyOf));
      const free = some.filter((item) => taken.has(keyOf(item)));
      const busy = some.filter((item) => !taken.has(keyOf(item)));
      if (free.length > 0) await change(database, free);
      return busy;
    };
    const busy: Item[] = [];
    for (const some of inChunks(items, MAX_KEYS))
      busy.push(...(await this.write((database) => writeFree(database, some), [])));
    // One at a time, since each takes up a connection while it waits.
    for (const item of busy) await this.write((database) => change(database, [item]), [keyOf(item)]);
  }

  /** A long job as short transactions, until `step` returns false. */
  async writeInSteps(step: Change<boolean>, keys: readonly string[]): Promise<void> {
    while (await this.write(step, keys)) await this.rest();
  }

  /**
   * Pauses between the transactions of a long job. SQLite has no lock queue, so other processes need a gap to get the
   * lock.
   */
  async rest(): Promise<void> {
    if (!this.isPostgres) await delay(REST_TIME);
  }

  /** Waits for the changes that are under way. */
  async close(): Promise<void> {
    await this.#writes.idle();
    this.#closed = true;
    await (await this.#opening?.catch(() => undefined))?.close();
  }

  #fail(error: unknown): never {
    if (error instanceof StoreFailure) this.failures.emit();
    if (!this.hidesLocation || !(error instanceof StoreFailure)) throw error;
    throw Object.assign(new StoreFailure("Cannot use the database just now."), { cause: error });
  }

  #backend(): Promise<Backend> {
    this.#opening ??= this.#open();
    return this.#opening;
  }

  async #open(): Promise<Backend> {
    const { url } = this;
    if (url && this.isPostgres) return (await import("./postgres.ts")).openPostgres(url, this.bus, this.storages);
    return openSqlite(this.sqlitePath, this.bus, this.storages, this.mayBeEmpty);
  }
}

/** Another database, for the same games. */
export function storeAt({ folder, storages }: Store, url: string): Store {
  return Object.assign(new Store(folder, url, storages), { mayBeEmpty: true });
}
