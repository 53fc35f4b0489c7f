import type { MigrationStep } from "./step.ts";

/** The workshop's drafts, and the offers of them to the player whom their browser has become. */
export const MIGRATION_15: readonly MigrationStep[] = [
  `create table code_drafts (id text primary key, player_id bigint not null references players on delete cascade,
     name text not null, game text, language text not null, writer text not null, edit integer not null,
     hash text not null, size integer not null, changed_at bigint not null, data blob not null)`,
  "create index code_drafts_by_player on code_drafts (player_id)",
  `create table draft_offers (player_id bigint primary key references players on delete cascade,
     heir_id bigint not null references players on delete cascade, accepted integer not null)`,
  "create index draft_offers_by_heir on draft_offers (heir_id)",
];
