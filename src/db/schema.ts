import type { Generated, Kysely } from "kysely";
import type { Period } from "../base/periods.ts";
import type { AssignmentSchema } from "./assignment-schema.ts";
import type { BotSchema } from "./bot-schema.ts";
import type { EventSchema } from "./event-schema.ts";
import type { GameSchema } from "./game-schema.ts";
import type { ModerationSchema } from "./moderation-schema.ts";
import type { PeopleSchema } from "./people-schema.ts";
import type { WorkshopSchema } from "./workshop-schema.ts";

/** Times are milliseconds since 1970. */
export interface ArcadeSchema
  extends AssignmentSchema,
    BotSchema,
    EventSchema,
    GameSchema,
    ModerationSchema,
    PeopleSchema,
    WorkshopSchema {
  migrations: { number: number };
  /** One row for each game that has tables. It lets a build without that game look after them. */
  storages: {
    game: string;
    /** How many of the game's migrations have been run. */
    version: number;
    /** Its `Tables` at that version, as JSON. */
    tables: string;
    /** 1 if players have been linked by a build without the game. */
    missed_merges: Generated<number>;
  };
  /** Facts about the arcade as a whole. */
  facts: { key: string; value: string };
  players: {
    id: Generated<number>;
    name: string;
    /** The name folded so that lookalikes collide. Guests hold no name, and have none. */
    name_key: string | null;
    /** As the class list has it, if they are on one. */
    full_name: string | null;
    /** The real name of a hidden player, whose `name` is then a neutral one. Erasing them sets it to `ERASED_NAME`. */
    hidden_name: string | null;
    /** 1 if the host has chosen the name, and they cannot change it. */
    name_locked: Generated<number>;
    /** When they last chose a name, or 0. */
    named_at: Generated<number>;
    settings: string;
    created_at: number;
    seen_at: number;
    /** Where they were when they were last cut off, as a page's address. */
    route: string | null;
    /** 0 or 1. */
    moderator: Generated<number>;
    /** Where they last came from. */
    address: string | null;
    /** The hash of the last join code that they gave. */
    pass: string | null;
    /** The player that this one has been linked into. Nobody can sign in as this one any more. */
    merged_into: number | null;
    /** Each is 0 if they have muted everybody's. */
    takes_challenges: Generated<number>;
    takes_phrases: Generated<number>;
    /** What they played last, and as JSON what they chose in its lobbies. */
    last_game: string | null;
    last_choices: string | null;
  };
  identities: { kind: string; value: string; player_id: number };
  /** `data` is a gzipped replay file. With a `map_hash`, that field of its setup is null, and is kept in `replay_maps`. */
  replays: { id: Generated<number>; data: Uint8Array; map_hash: string | null; map_field: string | null };
  /** `data` is gzipped JSON. */
  replay_maps: { hash: string; data: Uint8Array };
  /** For a stored map, whose that was at the first score. It outlasts the map. `hidden` has the bits of `HELD`. */
  score_tables: {
    game: string;
    setting: string;
    plays: number;
    played_at: number;
    hidden: Generated<number>;
    map_name: string | null;
    map_owner_id: number | null;
  };
  /** The best of `scores` for each player. `alias` is the name given for that game alone, or empty. */
  best_scores: {
    period: Period;
    game: string;
    setting: string;
    player_id: number;
    alias: string;
    score: number;
    score_id: number;
    played_at: number;
  };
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
    /** How many rows it has in its game's table of points. */
    point_count: number;
    owner_id: number | null;
    /** Set while its rows are being stored or removed. Such a map has no owner, and a random name. */
    hidden_at: number | null;
    /** Why it is not public, as the bits of `HELD`. */
    held: Generated<number>;
  };
  /** The picture of a map. Blank lines have no row. */
  map_lines: { map_id: number; y: number; text: string };
  /** The players who came from a class list. */
  roster: {
    player_id: number;
    /** JSON: the hash of each ID or e-mail address that any list has given them, by its folded heading. */
    identifiers: Generated<string>;
    /** JSON: the `{ heading, value }` of each identifying column of their latest list, as it came. It is for the host alone. */
    list_columns: Generated<string>;
    /** 1 from when their code is made until it has been handed out. */
    card_due: Generated<number>;
  };
  /** Those who were taken off the roster after they had written code. `identifiers` is as it was there. */
  leavers: { player_id: number; full_name: string; identifiers: string };
  link_codes: { code: string; player_id: number; expires_at: number };
  /** With an address, guests from there are barred too, and with `bars_newcomers` (0 or 1) unknown identities. */
  bans: { player_id: number; reason: string; address: string | null; bars_newcomers: number };
  /** For one player or, without one, for all. One that is `kept` (0 or 1) waits for the player, and is deleted on delivery. */
  inbox: {
    id: Generated<number>;
    player_id: number | null;
    kind: "notice" | "kick" | "offer";
    text: string;
    route: string | null;
    kept: number;
    /** Another player whom its text names. */
    about_id: number | null;
    expires_at: number;
  };
  /** The bus's traffic, on SQLite. */
  messages: { id: Generated<number>; node: string; topic: string; message: string | null };
  /** The processes that have sessions, until when each counts as alive, and how many players and games it counts. */
  nodes: { id: string; until: number; players: number; games: number; node_only_games: number };
  /** How many players a node counts in each game. */
  node_games: { node: string; game: string; players: number };
  /** One row for each session. Flags are 0 or 1. */
  presence: {
    node: string;
    slot: number;
    since: number;
    player_id: number;
    visible: number;
    game: string | null;
    /** The rest is only set where others may join or watch. */
    listed_room: string | null;
    label: string | null;
    joinable: number;
    watchable: number;
    node_only: number;
  };
  /** Flags are 0 or 1. A private real-time room is an open match without seats, and each of its rounds a finished one. */
  matches: {
    id: Generated<number>;
    /** The ID of its rules. */
    type: string;
    /** The version of those rules. */
    version: Generated<number>;
    /** For a game from outside: the hash of its file, and the start of the day that its `Date` shows. */
    source: string | null;
    date: number | null;
    /** Shared with its rematches. */
    code: string;
    status: "open" | "playing" | "over";
    listed: number;
    rated: Generated<number>;
    hot_seat: Generated<number>;
    /** JSON, with its keys in order. */
    terms: string;
    seed: number;
    revision: Generated<number>;
    played_time: Generated<number>;
    /** As in a replay. */
    moves: Generated<string>;
    /** The process that runs a real-time room. */
    node: string | null;
    /** When it is decided or called off, unless somebody comes. Null stops that clock, and 0 ends it for sure. */
    deadline: number | null;
    /** For how many milliseconds a player may be away, if not the usual time. */
    grace: number | null;
    ending: string | null;
    /** The game's own words for that ending. */
    reason: string | null;
    /** Who asked for its result. `undelivered` is the same from its end until they have it. */
    recipient: string | null;
    undelivered: string | null;
    replay_id: number | null;
    changed_at: number;
  };
  /** A seat with neither player nor bot is free. */
  match_seats: {
    match_id: number;
    seat: number;
    player_id: number | null;
    bot: string | null;
    /** For a bot that a player has entered. Its name is in `bots`, and `bot` is then empty. */
    bot_id: number | null;
    /** For one that was handed in. */
    bot_revision: number | null;
    /** As JSON, the last `Fault` of such a bot. */
    fault: string | null;
    /** 1 if it was given when the match was made, and 0 if it is for whoever comes. */
    reserved: Generated<number>;
    /** The secret with which a guest takes it again. */
    code: string | null;
    /** Until when its player counts as being there. It is null until they first come. */
    present_until: number | null;
    /** Set when the match is over. */
    points: number | null;
    score: number | null;
    /** The change in its player's rating, and their rating after that. A bot's `rating` is the ladder's. */
    gain: number | null;
    rating: number | null;
  };
  ratings: { player_id: number; type: string; rating: number; wins: number; draws: number; losses: number };
  /** How many levels of a campaign. */
  progress: { player_id: number; game: string; cleared: number };
}

/** Each game adds its own tables to this, with `declare module`. */
export interface Schema extends ArcadeSchema {}

export type Database = Kysely<Schema>;
