import type { Generated } from "kysely";
import type { MigrationStep } from "../../../db/migrations/step.ts";
import type { Storage } from "../../../db/storage.ts";

interface PlaceSchema {
  /** `count` is the number of its last placement, and `changed_at` that one's time. */
  canvases: {
    id: number;
    width: number;
    height: number;
    frozen: Generated<number>;
    count: Generated<number>;
    changed_at: Generated<number>;
    /** When the next canvas took its place. */
    ended_at: number | null;
  };
  placements: {
    canvas_id: number;
    /** From 1, without gaps. */
    number: number;
    x: number;
    y: number;
    /** A code point. */
    glyph: number;
    color: number;
    /** The author, also where a repair has restored the placement. */
    player_id: number | null;
    /** Only in a repair by the host: the number of the placement that it brings back, or 0 for an empty cell. */
    origin: number | null;
    time: number;
  };
  snapshots: { canvas_id: number; number: number; time: number; data: Uint8Array };
  /**
   * The host's rollbacks, undos and restores. They also affect covered placements, which the rows in `placements` do
   * not show.
   */
  repairs: {
    canvas_id: number;
    /** From 1, in the order that they were made. */
    number: number;
    /** The number of the last placement before it. */
    through: number;
    time: number;
    /**
     * The number of the first entry that the same command made. An overtaken repair is recorded again under the same
     * job.
     */
    job: number;
    /** Only in an undo: the job of the rollback that it undoes. */
    undoes: number | null;
    /** Only in a rollback or its undo: the player whose placements are affected. */
    player_id: number | null;
    /** Only in a restore: the region, and the last placement and the last repair of the moment that it brings back. */
    x: number | null;
    y: number | null;
    width: number | null;
    height: number | null;
    to_placement: number | null;
    to_repair: number | null;
  };
  /** Cooldowns of players and addresses. */
  turns: { key: string; time: number };
}

declare module "../../../db/schema.ts" {
  interface Schema extends PlaceSchema {}
}

/** The arcade's fourth migration made the tables that this starts from. */
const MIGRATION_1: readonly MigrationStep[] = [
  "alter table canvases add column ended_at bigint",
  "update canvases set ended_at = changed_at where id < (select max(id) from canvases)",
  `create table repairs (canvas_id integer not null references canvases, number integer not null,
     through integer not null, time bigint not null, player_id bigint references players on delete cascade,
     x integer, y integer, width integer, height integer, to_placement integer, to_repair integer,
     primary key (canvas_id, number))`,
  // The time of a rollback was not kept. It was no later than the next placement.
  `insert into repairs (canvas_id, number, through, time, player_id)
     select canvas_id, row_number() over (partition by canvas_id order by through, player_id), through,
       coalesce((select time from placements where canvas_id = canvases.id and number = through + 1), changed_at),
       player_id
     from rollbacks join canvases on canvases.id = canvas_id`,
  "drop table rollbacks",
  // With the player in it, a rollback passes over that player's layers without reading the table.
  "drop index placements_by_cell",
  "create index placements_by_cell on placements (canvas_id, x, y, number, player_id)",
  "create index snapshots_by_time on snapshots (canvas_id, time, number)",
];

const MIGRATION_2: readonly MigrationStep[] = [
  "alter table repairs add column job integer not null default 0",
  "alter table repairs add column undoes integer",
  // A player who has been linked gets an entry for each of their selves, all at one instant.
  `update repairs set job = (select min(number) from repairs as twin
     where twin.canvas_id = repairs.canvas_id and twin.through = repairs.through and twin.time = repairs.time)`,
];

/** A cooldown that began longer ago than this is forgotten. */
const TURN_LIFETIME = 24 * 60 * 60 * 1000;

export const placeStorage: Storage = {
  id: "place",
  migrations: [MIGRATION_1, MIGRATION_2],
  tables: {
    canvases: { key: ["id"] },
    placements: { key: ["canvas_id", "number"], player: "player_id", showsUse: true },
    snapshots: { key: ["canvas_id", "number"], bulky: true },
    repairs: { key: ["canvas_id", "number"] },
    turns: { key: ["key"] },
  },
  async prune(database) {
    await database
      .deleteFrom("turns")
      .where("time", "<", Date.now() - TURN_LIFETIME)
      .execute();
  },
};
