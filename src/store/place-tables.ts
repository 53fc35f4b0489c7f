import type { Generated } from "kysely";
import type { MigrationStep } from "./migration-step.ts";

export interface PlaceSchema {
  /** `count` is the number of its last placement, and `changed_at` that one's time. */
  canvases: {
    id: number;
    width: number;
    height: number;
    frozen: Generated<number>;
    count: Generated<number>;
    changed_at: Generated<number>;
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
    /** Whose work it is, even where the host has put it back. */
    player_id: number | null;
    /** Only in a repair by the host: the number of the placement that it brings back, or 0 for an empty cell. */
    origin: number | null;
    time: number;
  };
  snapshots: { canvas_id: number; number: number; time: number; data: Uint8Array };
  /** A player's placements up to the number `through` have been taken back. */
  rollbacks: { canvas_id: number; player_id: number; through: number };
  /** Cooldowns of players and addresses. */
  turns: { key: string; time: number };
}

export const PLACE_MIGRATION: readonly MigrationStep[] = [];

/** Each table's primary key, after the tables that it refers to. */
export const PLACE_KEYS = {
  canvases: ["id"],
  placements: ["canvas_id", "number"],
  snapshots: ["canvas_id", "number"],
  rollbacks: ["canvas_id", "player_id"],
  turns: ["key"],
};
