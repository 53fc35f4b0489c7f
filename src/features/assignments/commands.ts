// A student's commands. The teacher has the same two for any student's work.

import type { Command } from "commander";
import { Failure } from "../../base/failure.ts";
import { quote } from "../../base/text.ts";
import { formatTable } from "../../formats/table.ts";
import type { Session } from "../../session/session.ts";
import { faultLine } from "../bots/record-commands.ts";
import { loadProgram } from "../bots/store/revisions.ts";
import { assignmentJson, describeHomework, markJson } from "./labels.ts";
import { findAssignment, selectAssignments } from "./store/assignments.ts";
import { type GoalGame, goalGamesOf } from "./store/goal-games.ts";
import { findMark, type Homework, homeworkOf } from "./store/marks.ts";

export interface ShowOptions {
  readonly json?: boolean;
  readonly source?: boolean;
}

/** The games that the student's standing rests on: the practice games until the deadline, and then the marked ones. */
export async function gamesBehind({ services }: Session, { mark }: Homework): Promise<GoalGame[]> {
  const { handIn, status } = mark;
  return handIn ? services.store.read((database) => goalGamesOf(database, handIn.id, status !== "open")) : [];
}

export function addShowOptions(command: Command): Command {
  return command.option("--source", "print the code that was handed in").option("--json", "print JSON");
}

export async function printHomework(
  session: Session,
  name: string,
  student: { id: number; name: string },
  { json, source }: ShowOptions,
): Promise<void> {
  const { console, screens, services } = session;
  const assignment = await findAssignment(services.store, name);
  const homework = { assignment, mark: await findMark(services.store, assignment, student) };
  const { mark } = homework;
  if (source) {
    if (!mark.handIn) throw new Failure(`Nothing is handed in for ${quote(assignment.name)}.`);
    return console.writeCode((await loadProgram(services.store, mark.handIn.bot)).source);
  }
  const games = (await gamesBehind(session, homework)).map(({ goal, number, result, replay, fault }) => {
    return { goal: goal + 1, against: assignment.goals[goal]?.against ?? "", game: number + 1, result, replay, fault };
  });
  if (json) return console.printJson({ ...assignmentJson(assignment), ...markJson(mark), games });
  console.print(
    [`${assignment.name}: ${mark.fullName}`, ...describeHomework(homework, screens.terminal.timeZone)].join("\n"),
  );
  const rows = games.map(({ against, game, result, replay, fault }) => [
    against,
    game,
    result,
    replay ?? "",
    fault ? faultLine(fault) : "",
  ]);
  if (rows.length > 0)
    console.print(
      `\n${formatTable(["AGAINST", "GAME", "RESULT", "REPLAY", "FAULT"], rows)}\n\n"arcade replay NUMBER" shows a game.`,
    );
}

async function printList({ console, principal, screens, services }: Session, json: boolean): Promise<void> {
  const all = await homeworkOf(services.store, principal.id);
  if (json)
    return console.printJson(all.map(({ assignment, mark }) => ({ ...assignmentJson(assignment), ...markJson(mark) })));
  const blocks = all.map((one) => [
    `${one.assignment.name} (${one.assignment.game})`,
    ...describeHomework(one, screens.terminal.timeZone),
  ]);
  if (blocks.length > 0) return console.print(blocks.map((lines) => lines.join("\n")).join("\n\n"));
  if ((await services.store.read(selectAssignments)).length === 0) return console.print("No homework is set.");
  console.print(
    principal.moderates
      ? 'You are not on the class list; "admin assignment list" shows what is set.'
      : "Homework is for the class list. If you are on it, come with the personal code on your card.",
  );
}

export function defineAssignmentCommands(program: Command, session: Session): void {
  const assignment = program.command("assignment").description("see your homework, and your marks");
  assignment
    .command("list")
    .description("list what is set, and how you stand")
    .option("--json", "print JSON")
    .action(({ json = false }: ShowOptions) => printList(session, json));
  addShowOptions(
    assignment.command("show").description("show your games in one, or your code").argument("<name>", "the assignment"),
  ).action((name: string, options: ShowOptions) => printHomework(session, name, session.principal, options));
}
