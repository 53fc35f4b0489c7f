import type { MigrationStep } from "./step.ts";

/** What it takes to know a student again who was taken off the class list. */
export const MIGRATION_17: readonly MigrationStep[] = [
  `create table leavers (player_id bigint primary key references players on delete cascade, full_name text not null,
     identifiers text not null)`,
];
