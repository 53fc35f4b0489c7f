// Marks in words and as JSON, for commands, screens and the workshop alike.

import { formatZonedTime } from "../../base/dates.ts";
import { countOf } from "../../base/numbers.ts";
import { type Assignment, type Goal, gameCountOf, pointsOf } from "./store/assignments.ts";
import { earnedPoints, type GoalMark, type Homework, type Mark } from "./store/marks.ts";

export function describeTask({ against, wins, games }: Goal): string {
  return `Win ${wins} of ${games} against ${against}`;
}

export function describeGoal(goal: Goal): string {
  return `${describeTask(goal)}: ${countOf(goal.points, "point")}`;
}

export function playedCount({ goals }: Mark): number {
  return goals.reduce((sum, { played }) => sum + played, 0);
}

/** Whether the games that are left could still meet it. */
export function isUndecided({ goal, wins, played, met }: GoalMark): boolean {
  return !met && wins + goal.games - played >= goal.wins;
}

export function describeWins(one: GoalMark): string {
  return `won ${one.wins}${one.met ? ", met" : isUndecided(one) ? " so far" : ", not met"}`;
}

/** A few words, for a row of a list. */
export function describeStatus({ assignment, mark }: Homework): string {
  const { status, handIn, goals, trouble } = mark;
  const points = `${earnedPoints(goals)}/${pointsOf(assignment.goals)}`;
  const progress = `${Math.floor((100 * playedCount(mark)) / gameCountOf(assignment))}%`;
  if (!handIn) return status === "open" ? "not begun" : status;
  if (trouble) return "held up";
  if (status !== "open") return status === "marked" ? `marked ${points}` : `marking ${progress}`;
  return playedCount(mark) < gameCountOf(assignment) ? `trying ${progress}` : `practice ${points}`;
}

/** How a student stands, as a sentence. */
export function describeStanding({ assignment, mark }: Homework): string {
  const points = `${earnedPoints(mark.goals)} of ${countOf(pointsOf(assignment.goals), "point")}`;
  const progress = `${playedCount(mark)} of ${gameCountOf(assignment)} games are played`;
  if (!mark.handIn)
    return mark.status === "missing" ? `Nothing was handed in: ${points}.` : "Nothing is handed in yet.";
  if (mark.trouble) return "A game could not be played, which is no fault of this bot's. The teacher can see why.";
  if (mark.status !== "open") return mark.status === "marked" ? `Marked: ${points}.` : `Being marked: ${progress}.`;
  if (playedCount(mark) < gameCountOf(assignment)) return `Being tried: ${progress}.`;
  return `In practice it earns ${points}. The mark comes from other games, after the deadline.`;
}

export function describeDeadline({ due, status }: Mark, timeZone: string | undefined): string {
  return `${status === "open" ? "Due" : "Was due"} ${formatZonedTime(due, timeZone)}.`;
}

export function describeHandIn({ handIn }: Mark, timeZone: string | undefined): string[] {
  return handIn
    ? [`Handed in: ${handIn.bot.name}, revision ${handIn.bot.revision}, on ${formatZonedTime(handIn.time, timeZone)}.`]
    : [];
}

/** All of it, line by line. */
export function describeHomework(homework: Homework, timeZone: string | undefined): string[] {
  const { assignment, mark } = homework;
  return [
    ...(assignment.instructions ? [assignment.instructions] : []),
    describeDeadline(mark, timeZone),
    ...mark.goals.map((one) => `  ${describeGoal(one.goal)}${mark.handIn ? ` (${describeWins(one)})` : ""}`),
    ...describeHandIn(mark, timeZone),
    describeStanding(homework),
  ];
}

export function markJson({ status, points, goals, due, handIn }: Mark): Record<string, unknown> {
  return {
    status,
    points,
    goals: goals.map(({ goal, wins, played, met }) => {
      return { against: goal.against, wins, games: goal.games, met, played, needed: goal.wins, points: goal.points };
    }),
    due: new Date(due).toISOString(),
    handedIn: handIn
      ? { bot: handIn.bot.name, revision: handIn.bot.revision, time: new Date(handIn.time).toISOString() }
      : null,
  };
}

export function assignmentJson({ name, game, due, instructions, goals }: Assignment): Record<string, unknown> {
  return {
    name,
    game,
    due: new Date(due).toISOString(),
    instructions,
    goals: goals.map(({ against, wins, games, points }) => ({ against, needed: wins, games, points })),
  };
}
