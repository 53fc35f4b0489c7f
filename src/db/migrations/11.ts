import type { MigrationStep } from "./step.ts";

const ROSTER: readonly MigrationStep[] = [
  "alter table roster add column identifiers text not null default '{}'",
  // A kind is letters and digits, and a reference is base64url, so neither needs escaping in JSON.
  `update roster set identifiers = '{"' || reference_kind || '":"' || reference || '"}'
   where reference_kind is not null and reference is not null`,
  "alter table roster drop column reference_kind",
  "alter table roster drop column reference",
  "alter table roster add column list_columns text not null default '[]'",
  "alter table roster add column card_due integer not null default 0",
];

const ERASURE: readonly MigrationStep[] = [
  // A player who was erased during a rated match was rated when it ended. An empty hidden name marks the erased.
  "delete from ratings where player_id in (select id from players where hidden_name = '')",
];

const REPORTS: readonly MigrationStep[] = [
  "create table evidence (key text primary key, data blob not null)",
  "alter table reports add column evidence text not null default ''",
];

/** Whether that fixture's JSON list has the entrant. */
const seats = (fixture: string): string =>
  `replace(replace(${fixture}.entrants, '[', ','), ']', ',') like '%,' || entrants.id || ',%'`;

const EVENTS: readonly MigrationStep[] = [
  "alter table events add column corrections integer not null default 0",
  "alter table events add column ranking integer not null default 2",
  "update events set ranking = 1 where status = 'over'",
  "alter table fixtures add column absent text not null default '[]'",
  `update fixtures set absent = entrants
   where points = '[0,0]' and event_id in (select id from events where status <> 'over' and format <> 'heats')`,
  // From a knock-out tie that neither came to, one went on. They count as having come, so that they keep their place.
  `update fixtures set absent = coalesce(
     (select '[' || min(entrants.id) || ']' from entrants
      where entrants.event_id = fixtures.event_id and ${seats("fixtures")} and not exists
        (select 1 from fixtures as later
         where later.event_id = fixtures.event_id and later.round = fixtures.round + 1 and ${seats("later")})), absent)
   where absent <> '[]' and exists
     (select 1 from events where events.id = fixtures.event_id and format = 'knockout' and events.round > fixtures.round)`,
  // The clock stood still from the last write with which a server checked the database.
  `insert into facts (key, value)
   select 'clock', '{"renewedAt":' || value || ',"expiresAt":0,"downtime":0,"resumedAt":0}' from facts where key = 'last probe'`,
  "delete from facts where key = 'last probe'",
];

export const MIGRATION_11: readonly MigrationStep[] = [...ROSTER, ...ERASURE, ...REPORTS, ...EVENTS];
