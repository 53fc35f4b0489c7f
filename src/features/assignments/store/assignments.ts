// What the teacher sets: assignments, their goals and their deadlines.

import { randomBytes } from "node:crypto";
import type { Selectable } from "kysely";
import { formatZonedTime } from "../../../base/dates.ts";
import { Failure, Missing } from "../../../base/failure.ts";
import { printable, quote } from "../../../base/text.ts";
import type { Database, Schema } from "../../../db/schema.ts";
import type { Store } from "../../../db/store.ts";
import { nameKey } from "../../accounts/store/names.ts";
import { isOnRoster } from "../../accounts/store/personal-codes.ts";
import type { Player } from "../../accounts/store/players.ts";
import { botKey } from "../../bots/store/records.ts";

/** Announced when there may be other games to play: after a hand-in, or a change by the teacher. */
export const ASSIGNMENTS_TOPIC = "assignments";

/** Held by a write that changes the assignment, or adds or removes a hand-in. */
export function assignmentKey(name: string): string {
  return `assignment ${nameKey(printable(name))}`;
}

/** The opponents' revisions must not be deleted meanwhile. */
export function keysOfAssignment({ name, goals }: Pick<NewAssignment, "name" | "goals">): string[] {
  return [assignmentKey(name), ...goals.flatMap(({ bot_id }) => (bot_id === null ? [] : botKey(bot_id)))];
}

export type GoalRow = Omit<Selectable<Schema["goals"]>, "assignment_id" | "goal">;

export interface Goal extends GoalRow {
  /** The opponent's name, as it is now. */
  readonly against: string;
}

export interface Assignment extends Selectable<Schema["assignments"]> {
  readonly goals: readonly Goal[];
}

export function gameCountOf({ goals }: Assignment): number {
  return goals.reduce((sum, { games }) => sum + games, 0);
}

/** Points have two decimals at most, which a plain sum would blur. */
export function pointsOf(goals: readonly Pick<Goal, "points">[]): number {
  return goals.reduce((sum, { points }) => sum + Math.round(100 * points), 0) / 100;
}

/** By their deadlines. Without a filter, all. */
export async function selectAssignments(
  database: Database,
  { id, name }: { readonly id?: number; readonly name?: string } = {},
): Promise<Assignment[]> {
  let chosen = database.selectFrom("assignments");
  if (id !== undefined) chosen = chosen.where("id", "=", id);
  if (name !== undefined) chosen = chosen.where("name_key", "=", nameKey(printable(name)));
  const rows = await chosen.selectAll().orderBy("due").orderBy("id").execute();
  const goals = await database
    .selectFrom("goals")
    .leftJoin("bots", "bots.id", "bot_id")
    .selectAll("goals")
    .select("bots.name")
    .where("assignment_id", "in", chosen.select("id"))
    .orderBy("goal")
    .execute();
  return rows.map((row) => ({
    ...row,
    goals: goals.flatMap(({ assignment_id, goal: _goal, name: bot, ...goal }) =>
      assignment_id === row.id ? { ...goal, against: goal.level ?? bot ?? "" } : [],
    ),
  }));
}

export async function requireAssignment(database: Database, name: string): Promise<Assignment> {
  const [assignment] = await selectAssignments(database, { name });
  if (!assignment) throw new Missing(`There is no assignment ${quote(name)}.`, '"arcade assignment list" shows them');
  return assignment;
}

export function findAssignment(store: Store, name: string): Promise<Assignment> {
  return store.read((database) => requireAssignment(database, name));
}

/** A student's deadline is the later of the class's and their own. */
export async function deadlineOf(database: Database, { id, due }: Assignment, playerId: number): Promise<number> {
  const extension = await database
    .selectFrom("extensions")
    .select("due")
    .where("assignment_id", "=", id)
    .where("player_id", "=", playerId)
    .executeTakeFirst();
  return Math.max(due, extension?.due ?? 0);
}

function requireFuture(due: number): void {
  if (due <= Date.now()) throw new Failure(`The deadline ${formatZonedTime(due)} is in the past.`);
}

export interface NewAssignment extends Omit<Assignment, "id" | "name_key" | "secret" | "created_at" | "goals"> {
  readonly goals: readonly GoalRow[];
}

export function createAssignment(store: Store, { goals, ...row }: NewAssignment): Promise<Assignment> {
  return store.write(
    async (database, announce) => {
      requireFuture(row.due);
      if (!(await database.selectFrom("roster").select("player_id").limit(1).executeTakeFirst()))
        throw new Failure('There is no class list to set it for; import one with "admin roster import FILE".');
      const [taken] = await selectAssignments(database, { name: row.name });
      if (taken) throw new Failure(`There is already an assignment named ${quote(taken.name)}.`);
      const { id } = await database
        .insertInto("assignments")
        .values({
          ...row,
          name_key: nameKey(row.name),
          secret: randomBytes(32).toString("hex"),
          created_at: Date.now(),
        })
        .returning("id")
        .executeTakeFirstOrThrow();
      await database
        .insertInto("goals")
        .values(goals.map((values, goal) => ({ ...values, assignment_id: id, goal })))
        .execute();
      announce(ASSIGNMENTS_TOPIC);
      return requireAssignment(database, row.name);
    },
    keysOfAssignment({ name: row.name, goals }),
  );
}

/** For one student or, without one, for the whole class. */
export function extendAssignment(store: Store, name: string, due: number, student?: Player): Promise<Assignment> {
  return store.write(
    async (database, announce) => {
      const assignment = await requireAssignment(database, name);
      requireFuture(due);
      if (due <= assignment.due)
        throw new Failure(`An extension must end after the class's deadline, ${formatZonedTime(assignment.due)}.`);
      if (!student) await database.updateTable("assignments").set({ due }).where("id", "=", assignment.id).execute();
      else if (!(await isOnRoster(database, student.id)))
        throw new Failure(`${quote(student.realName)} is not on the class list.`);
      else
        await database
          .insertInto("extensions")
          .values({ assignment_id: assignment.id, player_id: student.id, due })
          .onConflict((key) => key.columns(["assignment_id", "player_id"]).doUpdateSet({ due }))
          .execute();
      announce(ASSIGNMENTS_TOPIC);
      return assignment;
    },
    [assignmentKey(name)],
  );
}
