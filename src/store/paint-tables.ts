import type { Generated } from "kysely";
import type { MigrationStep } from "./migration-step.ts";

export interface PaintSchema {
  drawings: {
    id: Generated<number>;
    owner_id: number;
    name: string;
    /** "art", or the game that it is a map for. */
    kind: string;
    /** Its name, while it is published. */
    public_name: string | null;
    width: number;
    height: number;
    changed_at: number;
    data: Uint8Array;
  };
  /** `slot` is the file or gallery name that it is meant for, or empty. */
  drafts: { player_id: number; slot: string; kind: string; changed_at: number; data: Uint8Array };
}

export const PAINT_MIGRATION: readonly MigrationStep[] = [];

/** Each table's primary key, after the tables that it refers to. */
export const PAINT_KEYS = {
  drawings: ["id"],
  drafts: ["player_id", "slot"],
};
