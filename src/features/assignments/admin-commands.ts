import { join } from "node:path";
import { type Command, Option } from "commander";
import { sleep } from "../../base/abort.ts";
import { formatZonedTime } from "../../base/dates.ts";
import { Failure, UsageFailure } from "../../base/failure.ts";
import { countOf } from "../../base/numbers.ts";
import { quote } from "../../base/text.ts";
import { formatTable } from "../../formats/table.ts";
import { findStudent } from "../accounts/store/player-directory.ts";
import { sourceFile } from "../bots/overview.ts";
import { submitLine } from "../bots/ssh-lines.ts";
import { loadProgram } from "../bots/store/revisions.ts";
import type { ArcadeSession } from "../catalog/arcade-session.ts";
import { confirm, logAbout } from "../commands/command-line.ts";
import { defineTableCommand } from "../commands/table-command.ts";
import { send } from "../inbox/store/inbox.ts";
import {
  classReport,
  describeClass,
  describeLikeness,
  progressOf,
  type StudentRow,
  sameAs,
  troublesOf,
} from "./class-report.ts";
import { addShowOptions, printHomework, type ShowOptions } from "./commands.ts";
import { gradebookOf } from "./gradebook.ts";
import { assignmentJson, describeGoal, describeStatus, markJson } from "./labels.ts";
import { type CreateOptions, newAssignment, parseDeadline } from "./new-assignment.ts";
import {
  type Assignment,
  createAssignment,
  extendAssignment,
  findAssignment,
  pointsOf,
  selectAssignments,
} from "./store/assignments.ts";
import { remarkAssignment, removeAssignment } from "./store/hand-ins.ts";
import { classMarks } from "./store/marks.ts";

const NAME = ["<name>", "the assignment"] as const;
const PLAYER = "a name, or an ID such as id:7";
const DUE = ["--due <time>", "ISO 8601; without a zone it is the host's, and a day alone is due at its end"] as const;
const PROGRESS_TIME = 1000;
const PATIENT_POLLS = 15;

interface MarksOptions {
  readonly json?: boolean;
  readonly csv?: boolean;
  readonly wait?: boolean;
  readonly output?: string;
  readonly replace?: boolean;
}

async function waitForMarks(session: ArcadeSession, assignment: Assignment): Promise<void> {
  const { store } = session.services;
  for (let polls = 0, first: number | undefined; ; await sleep(PROGRESS_TIME, session.signal)) {
    // A student who is held up must not cut the wait short for the others.
    const marks = (await classMarks(store, assignment)).filter(({ status, trouble }) => status !== "open" && !trouble);
    const [played, total] = progressOf(assignment, marks);
    const stuck = troublesOf(session, assignment, marks).length > 0;
    session.console.showProgress("Marking", stuck ? total : played, total);
    if (stuck || marks.every(({ status }) => status !== "marking")) return;
    first ??= played;
    if (++polls === PATIENT_POLLS && played === first)
      session.console.printError('No game has been played yet. Marking needs a running "arcade serve".');
  }
}

function formatMarks(assignment: Assignment, marks: readonly StudentRow[]): string {
  const headings = assignment.goals.map(({ against, wins, games }) => `${against} ${wins}/${games}`);
  const rows = marks.map((mark) => [
    mark.fullName,
    mark.name,
    describeStatus({ assignment, mark }),
    ...mark.goals.map(({ wins, met }) => (mark.handIn ? `${wins}${met ? " met" : ""}` : "")),
  ]);
  // A table would cut these short.
  const notes = marks.flatMap((mark) =>
    [describeLikeness(mark), mark.due > assignment.due && `extended until ${formatZonedTime(mark.due)}`].flatMap(
      (note) => (note ? `${mark.name}: ${note}` : []),
    ),
  );
  const summary = `${assignment.name}, due ${formatZonedTime(assignment.due)}. ${describeClass(assignment, marks)}`;
  const table = formatTable(["NAME", "PLAYER", "STATUS", ...headings], rows);
  return [summary, table, notes.join("\n")].join("\n\n").trimEnd();
}

async function exportMarks(
  session: ArcadeSession,
  assignment: Assignment,
  marks: readonly StudentRow[],
  { output, replace = false }: MarksOptions,
): Promise<void> {
  const { console, principal, services } = session;
  const { csv, strangers } = await gradebookOf(services.store, assignment, marks);
  if (output === undefined || output === "-") await console.printFile([csv]);
  else {
    await principal.requireFiles().save(output, [csv], replace);
    console.print(`Wrote ${principal.requireFiles().absolute(output)}`);
  }
  const unmarked = marks.filter(({ points }) => points === null).length;
  if (unmarked > 0)
    console.printError(`The points of ${countOf(unmarked, "student")} are empty, since they are not marked yet.`);
  if (strangers.length > 0)
    console.printError(
      `These lack the gradebook's IDs: ${strangers.join(", ")}. Import its newest class list, and export again.`,
    );
}

async function printMarks(session: ArcadeSession, name: string, options: MarksOptions): Promise<void> {
  const { console, principal, services } = session;
  const csv = options.csv || options.output !== undefined;
  if (csv && principal.limited)
    throw new Failure("The CSV has the class list's IDs, so only the host's own command line can export it.");
  const assignment = await findAssignment(services.store, name);
  if (options.wait) await waitForMarks(session, assignment);
  const marks = await classReport(session, assignment);
  const toJson = (mark: StudentRow): unknown => {
    const { name, fullName, playerId, starter, trouble = null } = mark;
    return { name, fullName, ...markJson(mark), id: playerId, starter, sameAs: sameAs(mark), trouble };
  };
  if (csv) await exportMarks(session, assignment, marks, options);
  else if (options.json) console.printJson(marks.map(toJson));
  else console.print(formatMarks(assignment, marks));
  for (const trouble of troublesOf(session, assignment, marks)) console.printError(trouble);
}

/** A file's name has only the letters and digits of the student's, and the ID that tells namesakes apart. */
async function saveFiles(
  { console, principal, services }: ArcadeSession,
  name: string,
  folder: string,
  replace: boolean,
): Promise<void> {
  const files = principal.requireFiles();
  const marks = await classMarks(services.store, await findAssignment(services.store, name));
  const sources = new Map<string, string>();
  for (const { handIn, fullName, playerId } of marks) {
    if (!handIn) continue;
    const { source, language } = await loadProgram(services.store, handIn.bot);
    const stem = fullName.match(/[\p{L}\p{M}\p{N}]+/gu)?.join("-") ?? "student";
    const path = join(folder, sourceFile(`${[...stem].slice(0, 40).join("")}-${playerId}`, language));
    if (!replace && (await files.stampOf(path)))
      throw new Failure(`${path} already exists; give --replace, or another folder.`);
    sources.set(path, source);
  }
  await files.makeFolder(folder);
  for (const [path, source] of sources) await files.save(path, [source], replace);
  console.print(`Wrote ${countOf(sources.size, "file")} to ${files.absolute(folder)}`);
}

async function extend(
  session: ArcadeSession,
  command: Command,
  name: string,
  given: string | undefined,
): Promise<void> {
  const { store } = session.services;
  const options = command.opts<{ due: string; all?: boolean }>();
  if ((given === undefined) !== !!options.all) throw new UsageFailure("Give either a student or --all.");
  const due = parseDeadline(options.due);
  const student = given === undefined ? undefined : await findStudent(store, given);
  const news = `${quote((await extendAssignment(store, name, due, student)).name)} is now due on ${formatZonedTime(due)}`;
  logAbout(command, student?.id);
  if (student) await send(store, { to: student.id, kind: "notice", text: `${news} for you.`, keep: due - Date.now() });
  session.console.print(`${news} for ${student?.realName ?? "the whole class"}.`);
}

export function defineAssignmentAdmin(admin: Command, session: ArcadeSession): void {
  const { console, services } = session;
  const { store } = services;
  const parent = admin.command("assignment").description("set a bot as homework, and get the marks");
  parent
    .command("create")
    .description("set one for the class list")
    .argument("<name>", "what students see, and the heading of its column in the gradebook")
    .requiredOption("--game <game>", "what the bots play")
    .requiredOption(...DUE)
    .requiredOption("--goal <goal...>", "BOT:WINS/GAMES=POINTS; random:9/10=4 is 4 points for 9 wins in 10 games")
    .option("--instructions <text>", "a few sentences for the students")
    .action(async (given: string, options: CreateOptions) => {
      const { name, game, due, goals } = await createAssignment(store, await newAssignment(session, given, options));
      console.print(
        [
          `Set ${quote(name)} for ${countOf(pointsOf(goals), "point")}, due on ${formatZonedTime(due)}.`,
          ...goals.map((goal) => `  ${describeGoal(goal)}`),
          "Students find it in the menu and in the workshop, or hand in with:",
          `  ${submitLine(services, { name: "NAME", game, assignment: name })}`,
        ].join("\n"),
      );
    });
  defineTableCommand(parent.command("list").description("list them"), console, {
    items: () => store.read(selectAssignments),
    toJson: assignmentJson,
    columns: {
      NAME: ({ name }) => name,
      GAME: ({ game }) => game,
      DUE: ({ due }) => formatZonedTime(due),
      POINTS: ({ goals }) => pointsOf(goals),
    },
    empty: "No homework is set.",
  });
  parent
    .command("marks")
    .description("show how each student stands")
    .argument(...NAME)
    .option("--wait", "show the progress of the marking, and print when it is done")
    .addOption(new Option("--json", "print JSON").conflicts(["csv", "output"]))
    .option("--csv", "print the file for the gradebook")
    .option("-o, --output <file>", "write the CSV to this file")
    .option("--replace", "replace the file if it exists")
    .action((name: string, options: MarksOptions) => printMarks(session, name, options));
  addShowOptions(
    parent
      .command("show")
      .description("show one student's games, or their code")
      .argument(...NAME)
      .argument("<player>", PLAYER),
  ).action(async (name: string, player: string, options: ShowOptions) => {
    const { id, realName } = await findStudent(store, player);
    await printHomework(session, name, { id, name: realName }, options);
  });
  parent
    .command("extend")
    .description("give a later deadline")
    .argument(...NAME)
    .argument("[player]", PLAYER)
    .option("--all", "to the whole class")
    .requiredOption(...DUE)
    .action((name: string, player: string | undefined, _options, command: Command) =>
      extend(session, command, name, player),
    );
  parent
    .command("files")
    .description("save each student's code")
    .argument(...NAME)
    .requiredOption("-o, --output <folder>", "where")
    .option("--replace", "replace files that exist")
    .action((name: string, { output, replace = false }: { output: string; replace?: boolean }) =>
      saveFiles(session, name, output, replace),
    );
  parent
    .command("remark")
    .description("play again the games that did not count, and those against a bot that has a newer revision")
    .argument(...NAME)
    .action(async (name: string) => {
      const count = await remarkAssignment(store, await findAssignment(store, name));
      console.print(
        count > 0 ? `The server plays ${countOf(count, "game")} again.` : "No game needs to be played again.",
      );
    });
  parent
    .command("remove")
    .description("delete one, with its marks and their games")
    .argument(...NAME)
    .option("--yes", "do not ask")
    .action(async (name: string, { yes }: { yes?: boolean }) => {
      const assignment = await findAssignment(store, name);
      if (!yes) await confirm(session, `That deletes ${quote(assignment.name)} with its marks and their games`);
      await removeAssignment(store, assignment);
      console.print(`Removed ${quote(assignment.name)}.`);
    });
}
