import { Failure } from "../base/failure.ts";
import type { BusLink } from "./bus.ts";
import type { Scope } from "./locks.ts";
import type { Database } from "./schema.ts";

/** The database itself failed, as opposed to refusing what was asked. */
export class StoreFailure extends Failure {}

/** What differs between SQLite and PostgreSQL. */
export interface Backend {
  readonly database: Database;
  /** A transaction that first locks its scope, and that announces its topics to other processes. */
  write<T>(change: (database: Database) => Promise<T>, topics: ReadonlySet<string>, scope?: Scope): Promise<T>;
  /** Locks further keys for a transaction, without waiting. Returns the keys that were acquired. */
  takeFreeKeys(transaction: Database, keys: readonly string[]): Promise<readonly string[]>;
  /** A transaction that sees one state throughout. */
  snapshot<T>(query: (database: Database) => Promise<T>): Promise<T>;
  readonly bus: BusLink;
  close(): Promise<void>;
}
