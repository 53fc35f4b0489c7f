import type { MigrationStep } from "./migration-step.ts";

export const MODERATION_STEPS: readonly MigrationStep[] = [
  "create table evidence (key text primary key, data blob not null)",
  "alter table reports add column evidence text not null default ''",
];
