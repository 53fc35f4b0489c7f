import type { Generated, Kysely } from "kysely";

/** Times are milliseconds since 1970. */
export interface Schema {
  migrations: { number: number };
  /** Facts about the arcade as a whole. */
  facts: { key: string; value: string };
  players: {
    id: Generated<number>;
    name: string;
    /** The name folded so that lookalikes collide. Guests hold no name, and have none. */
    name_key: string | null;
    settings: string;
    created_at: number;
    seen_at: number;
  };
  identities: { kind: string; value: string; player_id: number };
  /** `data` is a gzipped replay file. */
  replays: { id: Generated<number>; data: Uint8Array };
  scores: {
    id: Generated<number>;
    game: string;
    setting: string;
    score: number;
    player_id: number;
    /** A name given for this game alone, shown instead of the player's. */
    name: string | null;
    replay_id: number;
    played_at: number;
  };
  maps: {
    id: Generated<number>;
    game: string;
    name: string;
    width: number;
    height: number;
    coins: number;
    owner_id: number | null;
  };
  /** The picture of a map. Blank lines have no row. */
  map_lines: { map_id: number; y: number; text: string };
  coins: { map_id: number; x: number; y: number };
}

export type Database = Kysely<Schema>;
