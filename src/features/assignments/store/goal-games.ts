// The games of a hand-in. Each is stored once, in one transaction, so marking goes on after a kill and nodes need no leases.

import { sql } from "kysely";
import { lock } from "../../../db/locks.ts";
import type { Database, Schema } from "../../../db/schema.ts";
import type { Store } from "../../../db/store.ts";
import { replayDocument } from "../../../runtime/log.ts";
import type { Fault } from "../../bots/store/client.ts";
import { deleteBotMatch } from "../../bots/store/logs.ts";
import { botKey } from "../../bots/store/records.ts";
import { type FinishedMatch, insertFinishedMatch } from "../../matches/store/finished-match.ts";
import { HOMEWORK_CODE } from "../../matches/store/records.ts";
import { packReplay } from "../../replays/store/replays.ts";
import type { Assignment } from "./assignments.ts";

export type GoalResult = Schema["goal_games"]["result"];

/** Announced for each game of an assignment that is stored. */
export function marksTopic(assignmentId: number): string {
  return `marks ${assignmentId}`;
}

/** Held by a write that changes the hand-in or its games. */
function handInKey(id: number): string {
  return `hand-in ${id}`;
}

/** A hand-in that has games left to play now. */
export interface Work {
  readonly id: number;
  readonly assignmentId: number;
  readonly playerId: number;
  readonly botId: number;
  readonly revision: number;
  readonly seedSet: number;
  /** Whether its deadline has passed. */
  readonly marking: boolean;
}

/** One game of a hand-in. Both numbers count from 0. */
export interface Slot {
  readonly goal: number;
  readonly number: number;
}

/** What can be played now, and the next deadline at which there will be more. */
export async function selectWork(database: Database): Promise<{ work: Work[]; nextDeadline: number }> {
  const rows = await database
    .selectFrom("hand_ins")
    .innerJoin("assignments", "assignments.id", "hand_ins.assignment_id")
    .leftJoin("extensions", (join) =>
      join
        .onRef("extensions.assignment_id", "=", "assignments.id")
        .onRef("extensions.player_id", "=", "hand_ins.player_id"),
    )
    .select(["hand_ins.id", "assignments.id as assignmentId", "hand_ins.player_id as playerId", "bot_id as botId"])
    .select(["revision", "seed_set as seedSet", "practice_left", "assignments.due", "extensions.due as extension"])
    .where("marking_left", ">", sql.lit(0))
    .execute();
  const now = Date.now();
  let nextDeadline = Infinity;
  const work = rows.flatMap(({ practice_left, due, extension, ...row }) => {
    const deadline = Math.max(due, extension ?? 0);
    const marking = now > deadline;
    if (!marking) nextDeadline = Math.min(nextDeadline, deadline);
    return marking || practice_left > 0 ? { ...row, marking } : [];
  });
  return { work, nextDeadline };
}

export async function unplayedSlots(database: Database, { goals }: Assignment, { id, marking }: Work): Promise<Slot[]> {
  const rows = await database
    .selectFrom("goal_games")
    .select(["goal", "number"])
    .where("hand_in_id", "=", id)
    .where("marking", "=", Number(marking))
    .execute();
  const played = new Set(rows.map(({ goal, number }) => `${goal} ${number}`));
  const all = goals.flatMap(({ games }, goal) => Array.from({ length: games }, (_, number) => ({ goal, number })));
  return all.filter(({ goal, number }) => !played.has(`${goal} ${number}`));
}

function countLeft(database: Database, handInId: number, marking: boolean, change: number): Promise<unknown> {
  const column = marking ? "marking_left" : "practice_left";
  return database
    .updateTable("hand_ins")
    .set((row) => ({ [column]: row(column, "+", change) }))
    .where("id", "=", handInId)
    .execute();
}

export interface PlayedSlot extends Slot {
  /** The opponent's. */
  readonly revision: number;
  readonly result: GoalResult;
  readonly trouble?: string;
  /** A void game may not have come to an end. */
  readonly match?: FinishedMatch;
}

/** The game is dropped if another node has stored it, or if the hand-in or the opponent has been replaced meanwhile. */
export async function recordGoalGame(store: Store, work: Work, { match, ...played }: PlayedSlot): Promise<void> {
  const packed = match && (await packReplay(replayDocument(match.replay)));
  const key = { hand_in_id: work.id, marking: Number(work.marking), goal: played.goal, number: played.number };
  await store.write(
    async (database, announce) => {
      const wanted = await database
        .selectFrom("hand_ins")
        .innerJoin("goals", "goals.assignment_id", "hand_ins.assignment_id")
        .select("id")
        .where((row) => row.and({ id: work.id, goal: played.goal, "goals.revision": played.revision }))
        .executeTakeFirst();
      const stored = await database
        .selectFrom("goal_games")
        .select("goal")
        .where((row) => row.and(key))
        .executeTakeFirst();
      if (!wanted || stored) return;
      const venue = { code: HOMEWORK_CODE, listed: false };
      const saved = match && packed && (await insertFinishedMatch({ database, announce }, match, packed, venue));
      await database
        .insertInto("goal_games")
        .values({ ...played, ...key, match_id: saved?.matchId })
        .execute();
      await countLeft(database, work.id, work.marking, -1);
      announce(marksTopic(work.assignmentId));
    },
    [handInKey(work.id), botKey(work.botId)],
  );
}

/** All of them or, given the assignment, those that are void or were against an earlier revision. Returns how many. */
export async function deleteGoalGames(database: Database, handInId: number, outdatedIn?: number): Promise<number> {
  await lock(database, [handInKey(handInId)]);
  let chosen = database.deleteFrom("goal_games").where("hand_in_id", "=", handInId);
  if (outdatedIn !== undefined)
    chosen = chosen.where((row) => {
      const goal = row
        .selectFrom("goals")
        .where("assignment_id", "=", outdatedIn)
        .whereRef("goals.goal", "=", "goal_games.goal");
      // An erased opponent has the revision 0, and the games against it stand.
      return row.or([row("result", "=", "void"), row("goal_games.revision", "<", goal.select("goals.revision"))]);
    });
  const gone = await chosen.returning(["marking", "match_id"]).execute();
  for (const { match_id } of gone) if (match_id !== null) await deleteBotMatch(database, match_id);
  for (const marking of [false, true])
    await countLeft(database, handInId, marking, gone.filter((game) => game.marking === Number(marking)).length);
  return gone.length;
}

export interface GoalGame extends Slot {
  readonly result: GoalResult;
  readonly trouble: string | null;
  readonly replay: number | null;
  readonly fault: Fault | null;
}

export async function goalGamesOf(database: Database, handInId: number, marking: boolean): Promise<GoalGame[]> {
  const rows = await database
    .selectFrom("goal_games")
    .leftJoin("matches", "matches.id", "match_id")
    .select(["goal", "number", "result", "trouble", "replay_id as replay"])
    .select((row) =>
      row
        .selectFrom("match_seats")
        .select("fault")
        .whereRef("match_seats.match_id", "=", "matches.id")
        .where("fault", "is not", null)
        .limit(1)
        .as("fault"),
    )
    .where("hand_in_id", "=", handInId)
    .where("marking", "=", Number(marking))
    .orderBy("goal")
    .orderBy("number")
    .execute();
  return rows.map((row) => ({ ...row, fault: JSON.parse(row.fault ?? "null") }));
}
