import type { Generated } from "kysely";

export interface EventSchema {
  /** Lengths of time are milliseconds. `due_at`, `paused_at` and a fixture's `start_at` are on the arcade's clock. */
  events: {
    id: Generated<number>;
    name: string;
    name_key: string;
    /** The ID that `--game` gave, and its title. */
    game: string;
    title: string;
    format: "swiss" | "knockout" | "round-robin" | "heats" | "scores";
    status: "open" | "running" | "paused" | "over";
    /** 1 if its entrants are bots. */
    bots: Generated<number>;
    /** The ID of the rules that are played. */
    rules: string;
    /** JSON: the terms of its matches, or the setup of its solo game. */
    setup: string;
    /** The stored map of which the setup has a copy, and whose that was when the event was made. */
    map_name: string | null;
    map_owner_id: number | null;
    /** Null until the start, unless the host has given it. */
    rounds: number | null;
    round: Generated<number>;
    /** How long a contest for scores lasts. */
    duration: number;
    grace: number;
    break_time: number;
    seed: number;
    /** The most who play in one heat. */
    group_size: Generated<number>;
    /** When the next round is paired, or a contest for scores ends. */
    due_at: number | null;
    paused_at: number | null;
    /** Rises with every change to it, its entrants or its fixtures. */
    revision: Generated<number>;
    /** Rises when a game that was finished before is changed. */
    corrections: Generated<number>;
    /** The version of the rules by which its entrants are ranked. */
    ranking: number;
    changed_at: number;
  };
  entrants: {
    id: Generated<number>;
    event_id: number;
    /** For a bot, its owner. */
    player_id: number;
    bot_id: number | null;
    /** 0 once they have left. */
    active: Generated<number>;
    /** From 1, given at the start. A latecomer has none. */
    seed: number | null;
    /** How many solo games they have begun. */
    attempts: Generated<number>;
    /** Their rank, if it was among the first three when the event was last over. */
    medal: number | null;
  };
  /** The games of an event. `entrants` and `points` are parallel JSON lists. */
  fixtures: {
    id: Generated<number>;
    event_id: number;
    round: number;
    slot: number;
    entrants: string;
    points: string | null;
    /** JSON: the entrants who did not come. */
    absent: Generated<string>;
    /** From when its players are expected. It is null while it waits for an earlier game. */
    start_at: number | null;
    match_id: number | null;
    replay_id: number | null;
  };
}
