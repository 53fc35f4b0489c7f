import { gunzipSync } from "node:zlib";
import { type Generated, type Kysely, sql } from "kysely";
import { type Dialect, ID, type MigrationStep } from "../../../db/migrations/step.ts";
import type { Storage } from "../../../db/storage.ts";
import { nameKey } from "../../../features/accounts/store/names.ts";
import { mergeDrawings } from "./drawings.ts";

interface PaintSchema {
  drawings: {
    id: Generated<number>;
    /** Rises each time that the picture is replaced. */
    revision: Generated<number>;
    owner_id: number;
    name: string;
    /** The name folded for searching. */
    search_key: string;
    /** "art", or the game that it is a map for. */
    kind: string;
    /** Its name, while it is published. */
    public_name: string | null;
    /** The bits of `HIDDEN_REASON` that hide a published drawing. */
    held: Generated<number>;
    width: number;
    height: number;
    changed_at: number;
    data: Uint8Array;
  };
  /** Unsaved changes, with the version of their source. The drawing or map that a draft names may be gone. */
  drafts: {
    id: Generated<number>;
    revision: Generated<number>;
    player_id: number;
    kind: string;
    /** The file that the draft will be saved to. */
    path: string | null;
    stamp: string | null;
    /** The gallery name that the draft will be saved under. A copy of another player's drawing has none. */
    name: string | null;
    drawing_id: number | null;
    drawing_revision: number | null;
    map_id: number | null;
    map_name: string | null;
    /** 1 if the draft resumes when its source is opened, and 0 if it is only listed. */
    resumes: number;
    changed_at: number;
    data: Uint8Array;
  };
}

declare module "../../../db/schema.ts" {
  interface Schema extends PaintSchema {}
}

async function addSearchKeys(database: Kysely<unknown>, dialect: Dialect): Promise<void> {
  // Keys that begin alike are neighbours only in the order of their bytes, which is SQLite's own.
  const collation = sql.raw(dialect === "postgres" ? 'collate "C"' : "");
  await sql`alter table drawings add column search_key text ${collation} not null default ''`.execute(database);
  const { rows } = await sql<{ id: number; name: string }>`select id, name from drawings`.execute(database);
  for (const { id, name } of rows)
    await sql`update drawings set search_key = ${nameKey(name)} where id = ${id}`.execute(database);
}

/** Release 0.1.0 kept a file's stamp inside the draft's picture. */
async function copyStamps(database: Kysely<unknown>): Promise<void> {
  const drafts = sql<{ id: number; data: Uint8Array }>`select id, data from drafts where path is not null`;
  for (const { id, data } of (await drafts.execute(database)).rows) {
    const { stamp = null }: { stamp?: string | null } = JSON.parse(gunzipSync(data).toString());
    await sql`update drafts set stamp = ${stamp} where id = ${id}`.execute(database);
  }
}

/** The arcade's fourth migration made the tables that this starts from. */
const MIGRATION_1: readonly MigrationStep[] = [
  "alter table drawings add column revision integer not null default 1",
  "alter table drawings add column held integer not null default 0",
  "create index held_drawings on drawings (changed_at) where held <> 0",
  addSearchKeys,
  "create index drawings_by_owner on drawings (owner_id, changed_at, id)",
  "create index drawings_by_owner_and_key on drawings (owner_id, search_key, id)",
  "create index published_by_time on drawings (changed_at, id) where public_name is not null",
  "create index published_by_key on drawings (search_key, id) where public_name is not null",
  "alter table drafts rename to slotted_drafts",
  `create table drafts (id ${ID}, revision integer not null default 1,
     player_id bigint not null references players on delete cascade, kind text not null, path text, stamp text, name text,
     drawing_id bigint, drawing_revision integer, map_id bigint, map_name text, resumes integer not null,
     changed_at bigint not null, data blob not null)`,
  // A slot was "new KIND", "file PATH", "gallery NAME" or "copy of NAME". It did not say which state of a drawing it
  // began from, so it gets a revision that no drawing has, and saving it asks first.
  `insert into drafts (player_id, kind, path, name, drawing_id, drawing_revision, resumes, changed_at, data)
   select draft.player_id, draft.kind,
     case when slot like 'file %' then substr(slot, 6) end,
     case when slot like 'gallery %' then substr(slot, 9) end,
     coalesce(own.id, original.id),
     case when own.id is not null then 0 end,
     case when own.changed_at > draft.changed_at or (slot like 'copy of %' and original.id is null) then 0 else 1 end,
     draft.changed_at, draft.data
   from slotted_drafts as draft
   left join drawings as own on slot like 'gallery %' and own.owner_id = draft.player_id and own.name = substr(slot, 9)
   left join drawings as original on slot like 'copy of %' and original.public_name = substr(slot, 9)
   order by draft.changed_at`,
  "drop table slotted_drafts",
  "create index drafts_by_player on drafts (player_id, changed_at)",
  copyStamps,
];

export const paintStorage: Storage = {
  id: "paint",
  migrations: [MIGRATION_1],
  tables: {
    drawings: { key: ["id"], generated: true, bulky: true, player: "owner_id" },
    drafts: { key: ["id"], generated: true, bulky: true },
  },
  mergePlayers: mergeDrawings,
};
