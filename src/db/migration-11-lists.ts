import type { MigrationStep } from "./migration-step.ts";

export const LISTS_STEPS: readonly MigrationStep[] = [
  "alter table roster add column identifiers text not null default '{}'",
  // A kind is letters and digits, and a reference is base64url, so neither needs escaping in JSON.
  `update roster set identifiers = '{"' || reference_kind || '":"' || reference || '"}'
   where reference_kind is not null and reference is not null`,
  "alter table roster drop column reference_kind",
  "alter table roster drop column reference",
  "alter table roster add column list_columns text not null default '[]'",
  "alter table roster add column card_due integer not null default 0",
];
