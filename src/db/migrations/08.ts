import { sql } from "kysely";
import type { Tables } from "../storage.ts";
import type { MigrationStep } from "./step.ts";

/** The games' tables that migrations 1 to 5 made. Every database has them, whichever games its build has. */
const RELEASED: Readonly<Record<string, Tables>> = {
  coinfall: { coins: { key: ["map_id", "y", "x"] } },
  place: {
    canvases: { key: ["id"] },
    placements: { key: ["canvas_id", "number"], player: "player_id", showsUse: true },
    snapshots: { key: ["canvas_id", "number"], bulky: true },
    rollbacks: { key: ["canvas_id", "player_id"] },
    turns: { key: ["key"] },
  },
  paint: {
    drawings: { key: ["id"], generated: true, bulky: true, player: "owner_id" },
    drafts: { key: ["player_id", "slot"], bulky: true },
  },
};

/** From here on, each game migrates its own tables. */
export const MIGRATION_8: readonly MigrationStep[] = [
  `create table storages (game text primary key, version integer not null, tables text not null,
     missed_merges integer not null default 0)`,
  async (database) => {
    for (const [game, tables] of Object.entries(RELEASED)) {
      await sql`insert into storages (game, version, tables) values (${game}, 0, ${JSON.stringify(tables)})`.execute(
        database,
      );
    }
  },
  "alter table maps rename column coins to point_count",
];
