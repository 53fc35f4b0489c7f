// Marks are never stored. They are a function of the goals, the stored games and the time.

import { sql } from "kysely";
import { Failure } from "../../../base/failure.ts";
import { quote } from "../../../base/text.ts";
import type { Database } from "../../../db/schema.ts";
import type { Store } from "../../../db/store.ts";
import { type Assignment, type Goal, pointsOf, selectAssignments } from "./assignments.ts";
import { selectTrials, trialKey } from "./trials.ts";

export interface HandIn {
  readonly id: number;
  readonly bot: { readonly id: number; readonly name: string; readonly revision: number };
  readonly time: number;
  readonly fingerprint: string;
}

export interface GoalMark {
  readonly goal: Goal;
  readonly wins: number;
  /** Without the void games. */
  readonly played: number;
  readonly met: boolean;
}

export interface Mark {
  readonly playerId: number;
  readonly name: string;
  readonly fullName: string;
  /** With their extension. */
  readonly due: number;
  readonly status: "open" | "marking" | "marked" | "missing";
  /** Null until it is final. */
  readonly points: number | null;
  /** While it is open, on the practice seeds. */
  readonly goals: readonly GoalMark[];
  readonly handIn: HandIn | undefined;
  /** Why one of the games is void. */
  readonly trouble: string | undefined;
}

/** For each person on the class list, or for one of them. */
async function selectHomework(database: Database, all: readonly Assignment[], playerId?: number): Promise<Homework[]> {
  // They are read first, since a trial that has ended by then has stored its hand-in.
  const trials = await selectTrials(database);
  const ids = [0, ...all.map(({ id }) => id)];
  let students = database
    .selectFrom("roster")
    .innerJoin("players", "players.id", "roster.player_id")
    .innerJoin("assignments", (join) => join.on("assignments.id", "in", ids))
    .leftJoin("extensions", (join) =>
      join.onRef("extensions.player_id", "=", "players.id").onRef("extensions.assignment_id", "=", "assignments.id"),
    )
    .leftJoin("hand_ins", (join) =>
      join.onRef("hand_ins.player_id", "=", "players.id").onRef("hand_ins.assignment_id", "=", "assignments.id"),
    );
  if (playerId !== undefined) students = students.where("players.id", "=", playerId);
  const rows = await students
    .leftJoin("bots", "bots.id", "hand_ins.bot_id")
    .select(["players.id", "players.name", "players.hidden_name", "full_name", "extensions.due as extension"])
    .select(["hand_ins.id as hand_in_id", "hand_ins.created_at", "hand_ins.revision", "fingerprint", "bot_id"])
    .select(sql<string>`coalesce(nullif(bots.hidden_name, ''), bots.name)`.as("bot"))
    .select("assignments.id as assignment_id")
    .orderBy("players.id")
    .orderBy("assignments.due")
    .orderBy("assignments.id")
    .execute();
  const counts = await database
    .selectFrom("goal_games")
    .select(["hand_in_id", "marking", "goal"])
    .select(({ fn }) => [
      fn.countAll<number>().filterWhere("result", "=", "win").as("wins"),
      fn.countAll<number>().filterWhere("result", "!=", "void").as("played"),
      fn.max("trouble").as("trouble"),
    ])
    .where("hand_in_id", "in", students.select("hand_ins.id"))
    .groupBy(["hand_in_id", "marking", "goal"])
    .execute();
  const tallies = new Map(counts.map((row) => [`${row.hand_in_id} ${row.marking} ${row.goal}`, row]));
  const now = Date.now();
  return rows.map((row): Homework => {
    const assignment = all.find(({ id }) => id === row.assignment_id) as Assignment;
    const due = Math.max(assignment.due, row.extension ?? 0);
    const own = assignment.goals.map((_, goal) => tallies.get(`${row.hand_in_id} ${Number(now > due)} ${goal}`));
    const goals = assignment.goals.map((goal, index) => {
      const wins = Number(own[index]?.wins ?? 0);
      return { goal, wins, played: Number(own[index]?.played ?? 0), met: wins >= goal.wins };
    });
    const bot = { id: Number(row.bot_id), name: row.bot, revision: Number(row.revision) };
    const handIn =
      row.hand_in_id === null
        ? undefined
        : { id: row.hand_in_id, bot, time: Number(row.created_at), fingerprint: String(row.fingerprint) };
    const complete = goals.every(({ goal, played }) => played === goal.games);
    const pending = trials.has(trialKey(assignment.id, row.id)) || (handIn && !complete);
    const status = now <= due ? "open" : pending ? "marking" : handIn ? "marked" : "missing";
    const name = row.hidden_name || row.name;
    const mark: Mark = {
      playerId: row.id,
      name,
      fullName: row.full_name ?? name,
      due,
      status,
      points: status === "marked" || status === "missing" ? earnedPoints(goals) : null,
      goals,
      handIn,
      trouble: own.find((tally) => tally?.trouble)?.trouble ?? undefined,
    };
    return { assignment, mark };
  });
}

async function selectMarks(database: Database, assignment: Assignment, playerId?: number): Promise<Mark[]> {
  return (await selectHomework(database, [assignment], playerId)).map(({ mark }) => mark);
}

export function earnedPoints(goals: readonly GoalMark[]): number {
  return pointsOf(goals.flatMap(({ goal, met }) => (met ? goal : [])));
}

export function classMarks(store: Store, assignment: Assignment): Promise<Mark[]> {
  return store.read((database) => selectMarks(database, assignment));
}

export async function findMark(
  store: Store,
  assignment: Assignment,
  { id, name }: { id: number; name: string },
): Promise<Mark> {
  const [mark] = await store.read((database) => selectMarks(database, assignment, id));
  if (!mark) throw new Failure(`${quote(name)} is not on the class list.`);
  return mark;
}

export interface Homework {
  readonly assignment: Assignment;
  readonly mark: Mark;
}

/** What is set for a student: first what is open, by its deadline, and then the rest, the latest first. Others have none. */
export function homeworkOf(store: Store, playerId: number): Promise<Homework[]> {
  return store.read(async (database) => {
    const all = await selectHomework(database, await selectAssignments(database), playerId);
    const isOpen = ({ mark }: Homework): boolean => mark.status === "open";
    return [
      ...all.filter(isOpen).sort((a, b) => a.mark.due - b.mark.due),
      ...all.filter((one) => !isOpen(one)).reverse(),
    ];
  });
}

/** The deadline of each assignment for one student, in a single query, since the menu asks for every player. */
export async function deadlinesOf(store: Store, playerId: number): Promise<number[]> {
  const rows = await store.read((database) =>
    database
      .selectFrom("roster")
      .crossJoin("assignments")
      .leftJoin("extensions", (join) =>
        join.onRef("assignment_id", "=", "assignments.id").on("extensions.player_id", "=", playerId),
      )
      .select(["assignments.due", "extensions.due as extension"])
      .where("roster.player_id", "=", playerId)
      .execute(),
  );
  return rows.map(({ due, extension }) => Math.max(due, extension ?? 0));
}
