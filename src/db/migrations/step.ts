import type { Kysely } from "kysely";

export type Dialect = "sqlite" | "postgres";

/** Rewritten for PostgreSQL as an identity column. */
export const ID = "integer primary key autoincrement";

/**
 * A statement in SQLite's dialect, or code for what SQL cannot do. The code sees the schema as it was at that step, so it
 * gets no table types.
 */
export type MigrationStep = string | ((database: Kysely<unknown>, dialect: Dialect) => Promise<void>);
