import type { Generated, Kysely } from "kysely";
import type { PaintSchema } from "../games/paint/store/tables.ts";
import type { PlaceSchema } from "../games/place/store/tables.ts";

/** Times are milliseconds since 1970. */
export interface Schema extends PlaceSchema, PaintSchema {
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
    online_until: Generated<number>;
    /** Where they last came from. */
    address: string | null;
    /** The hash of the last join code that they gave. */
    pass: string | null;
    /** The player that this one has been linked into. Nobody can sign in as this one any more. */
    merged_into: number | null;
  };
  identities: { kind: string; value: string; player_id: number };
  /** `data` is a gzipped replay file. With a `map_hash`, that field of its setup is null, and is kept in `replay_maps`. */
  replays: { id: Generated<number>; data: Uint8Array; map_hash: string | null; map_field: string | null };
  /** `data` is gzipped JSON. */
  replay_maps: { hash: string; data: Uint8Array };
  score_tables: { game: string; setting: string; plays: number; played_at: number };
  score_counts: { game: string; setting: string; score: number; count: number };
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
    /** Set while its rows are being stored or removed. Such a map has no owner, and a random name. */
    hidden_at: number | null;
  };
  /** The picture of a map. Blank lines have no row. */
  map_lines: { map_id: number; y: number; text: string };
  link_codes: { code: string; player_id: number; expires_at: number };
  /** With an address, guests from there are barred too, and with `bars_newcomers` (0 or 1) unknown identities. */
  bans: { player_id: number; reason: string; address: string | null; bars_newcomers: number };
  /** For one player or, without one, for all. */
  notices: {
    id: Generated<number>;
    kind: "kick" | "rename" | "announce";
    player_id: number | null;
    text: string;
    created_at: number;
  };
  /** Connect 4. Flags are 0 or 1. */
  matches: {
    id: Generated<number>;
    code: string;
    /** An open match is an offer, with only its first seat taken. */
    status: "open" | "playing" | "over";
    /** Offers in the same pool meet each other. */
    pool: string | null;
    /** The computer's level, or "hot seat". A match between two terminals has none. */
    level: string | null;
    listed: number;
    rated: Generated<number>;
    height: number;
    width: number;
    clock: number;
    first_id: number | null;
    second_id: number | null;
    /** Until when each player counts as being at the seat. */
    first_until: number;
    second_until: Generated<number>;
    revision: Generated<number>;
    played_time: Generated<number>;
    /** As in a replay. */
    moves: Generated<string>;
    ending: string | null;
    winner: number | null;
    /** The rating points that the first player gained and the second lost. */
    gain: number | null;
    replay_id: number | null;
    changed_at: number;
  };
  ratings: { player_id: number; rating: number; wins: number; draws: number; losses: number };
  bulletins: { author: string; topic: string; items: string; until: number };
  /** How many levels of a campaign. */
  progress: { player_id: number; game: string; cleared: number };
  coins: { map_id: number; x: number; y: number };
}

export type Database = Kysely<Schema>;
