import type { Generated } from "kysely";

export interface AssignmentSchema {
  /** `version` and `source` name the rules, and `terms` is their options as JSON. All seeds follow from `secret`. */
  assignments: {
    id: Generated<number>;
    name: string;
    name_key: string;
    game: string;
    version: number;
    source: string | null;
    terms: string;
    instructions: string;
    secret: string;
    due: number;
    created_at: number;
  };
  /** Counted from 0. The opponent is a built-in `level`, or one revision of a handed-in bot. */
  goals: {
    assignment_id: number;
    goal: number;
    level: string | null;
    bot_id: number | null;
    revision: number;
    wins: number;
    games: number;
    points: number;
  };
  extensions: { assignment_id: number; player_id: number; due: number };
  /** A student's last bot for an assignment, and how many of its games are still to be played. The next one gets a new row. */
  hand_ins: {
    id: Generated<number>;
    assignment_id: number;
    player_id: number;
    bot_id: number;
    revision: number;
    fingerprint: string;
    created_at: number;
    practice_left: number;
    marking_left: number;
    /** Which marking seeds it gets, counted from 0, and how many such sets its student has seen before. */
    seed_set: Generated<number>;
    sets_seen: Generated<number>;
  };
  /** `marking` is 0 for practice, and `revision` is the opponent's. A void game counts for nothing, and `trouble` says why. */
  goal_games: {
    hand_in_id: number;
    marking: number;
    goal: number;
    number: number;
    revision: number;
    result: "win" | "draw" | "loss" | "void";
    trouble: string | null;
    match_id: number | null;
  };
}
