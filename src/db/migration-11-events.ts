import type { MigrationStep } from "./migration-step.ts";

export const EVENTS_STEPS: readonly MigrationStep[] = [
  "alter table events add column corrections integer not null default 0",
  "alter table events add column ranking integer not null default 2",
  "update events set ranking = 1 where status = 'over'",
  "alter table fixtures add column absent text not null default '[]'",
  `update fixtures set absent = entrants
   where points = '[0,0]' and event_id in (select id from events where status <> 'over' and format <> 'heats')`,
  // The clock stood still from the last write with which a server checked the database.
  `insert into facts (key, value)
   select 'clock', '{"renewedAt":' || value || ',"expiresAt":0,"downtime":0,"resumedAt":0}' from facts where key = 'last probe'`,
  "delete from facts where key = 'last probe'",
];
