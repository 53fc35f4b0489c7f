import type { MigrationStep } from "./migrations/step.ts";
import type { Database } from "./schema.ts";

/** What the arcade must know of a table in order to copy it and to look after players. */
export interface TableSpec {
  /** The columns of its primary key. */
  readonly key: readonly string[];
  /** Whether the database numbers its `id` column. */
  readonly generated?: boolean;
  /** Whether its rows have a large `data` column, so that few are copied at a time. */
  readonly bulky?: boolean;
  /** A column that names a player. A guest who has a row here is never forgotten. */
  readonly player?: string;
  /** Whether a row here shows that the arcade has been used, so that a copy must not replace it. */
  readonly showsUse?: boolean;
}

/** Each table comes after those that it refers to. */
export type Tables = Readonly<Record<string, TableSpec>>;

/** The tables of one game. It gives them their types by adding to the `Schema` interface. */
export interface Storage {
  /** The key under which the database records how many of the migrations have run. */
  readonly id: string;
  /**
   * These run after the arcade's own migrations. A released migration never changes: append a new one to change the
   * schema.
   */
  readonly migrations: readonly (readonly MigrationStep[])[];
  readonly tables: Tables;
  /** Moves one player's rows to another, in the transaction that links the two. It must be safe to run again. */
  mergePlayers?(database: Database, from: number, to: number): Promise<void>;
  /** Deletes rows that are no longer needed. A server calls it from time to time. */
  prune?(database: Database): Promise<void>;
}
