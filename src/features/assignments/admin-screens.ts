import { formatZonedTime } from "../../base/dates.ts";
import { Failure } from "../../base/failure.ts";
import { quote } from "../../base/text.ts";
import { textDialog } from "../../ui/dialogs.ts";
import { pickDialog } from "../../ui/pick-dialog.ts";
import { type AdminConsole, type ConsoleRow, entry, listEntry } from "../admin/admin-console.ts";
import { takesBots } from "../bots/hand-in.ts";
import { drawListAndPanel } from "../bots/layout.ts";
import { splitWords } from "../commands/command-line.ts";
import { mayWrite } from "../commands/export.ts";
import { type LobbyHeading, runLobby, textPanel } from "../lobby/lobby.ts";
import { classReport, describeClass, describeLikeness, type StudentRow, troublesOf } from "./class-report.ts";
import { describeGoal, describeStatus, isUndecided } from "./labels.ts";
import { checkAssignmentName, parseGoal } from "./new-assignment.ts";
import { followMarks, homeworkPanel, showHomework } from "./screen.ts";
import { type Assignment, findAssignment, selectAssignments } from "./store/assignments.ts";

const WEEK = 7 * 86_400_000;

/** It suggests the day a week after that time. */
function askDeadline(
  desk: AdminConsole,
  title: string,
  after: number,
  words: (due: string) => string[],
): Promise<unknown> {
  const prompt = `The deadline: a day, or a time such as 2027-03-01 17:00. The host's clock says ${formatZonedTime(Date.now())}.`;
  const day = new Date(Math.max(after, Date.now()) + WEEK).toISOString().slice(0, 10);
  return desk.ask(title, prompt, (text) => words(`--due=${text}`), day);
}

async function makeAssignment(desk: AdminConsole): Promise<void> {
  const { session } = desk;
  const { catalog, screens, services } = session;
  const title = "New assignment";
  const game = await screens.show(
    pickDialog(
      "Which game?",
      catalog.public.filter(takesBots),
      ({ title }) => ({ label: title }),
      "No game takes bots.",
      40,
    ),
  );
  if (!game) return;
  const acceptName = async (text: string): Promise<string> => {
    const name = checkAssignmentName(text);
    if ((await services.store.read((database) => selectAssignments(database, { name }))).length > 0)
      throw new Failure(`There is already an assignment named ${quote(name)}.`);
    return name;
  };
  const name = await screens.show(
    textDialog({
      title,
      prompt: "Its name, as in the gradebook:",
      value: `${game.title} bot`,
      limit: 60,
      accept: acceptName,
    }),
  );
  if (name === undefined) return;
  const { builtIn } = game.bots;
  const acceptGoals = async (text: string): Promise<string[]> => {
    const goals = splitWords(text);
    if (goals.length === 0) throw new Failure("An assignment needs a goal.");
    for (const goal of goals) await parseGoal(session, game, goal);
    return goals;
  };
  const prompt = `Its goals. random:6/10=4 is 4 points for 6 wins in 10 games. The opponents are ${builtIn.join(", ")}, and any handed-in bot.`;
  const value = [`${builtIn[0]}:6/10=4`, ...builtIn.slice(1, 3).map((level) => `${level}:5/10=3`)].join(" ");
  const goals = await screens.show(textDialog({ title, prompt, value, limit: 400, accept: acceptGoals }));
  if (!goals) return;
  const instructions = await screens.show(
    textDialog({
      title,
      prompt: "A few sentences for the students, or just Enter:",
      limit: 1000,
      accept: (text) => text,
    }),
  );
  if (instructions === undefined) return;
  const options = [`--game=${game.id}`, ...goals.map((goal) => `--goal=${goal}`), `--instructions=${instructions}`];
  await askDeadline(desk, title, 0, (due) => ["assignment", "create", ...options, due, "--", name]);
}

function offerActions(desk: AdminConsole, { name, due }: Assignment): Promise<void> {
  const { session } = desk;
  const { files } = session.principal;
  const saveMarks = (path: string): Promise<boolean> =>
    mayWrite(session, path).then(
      (may) => may && desk.run("assignment", "marks", `--output=${path}`, "--replace", "--", name),
    );
  return desk.choose(name, {
    "Save the marks as CSV":
      !!files &&
      (() =>
        session.screens.show(
          textDialog({ title: "Marks", prompt: "The file:", value: "marks.csv", limit: 1000, accept: saveMarks }),
        )),
    "Save everybody's code":
      !!files &&
      (() =>
        desk.ask(
          "Code",
          "The folder:",
          (text) => ["assignment", "files", `--output=${text}`, "--", name],
          "handed-in",
        )),
    "Extend for the class": () =>
      askDeadline(desk, "Extend for the class", due, (time) => ["assignment", "extend", "--all", time, "--", name]),
    "Mark again": () =>
      desk.confirm(
        "Mark again",
        "Games that did not count are played again, and so are those against a bot that has a newer revision.",
        "assignment",
        "remark",
        "--",
        name,
      ),
    Remove: () =>
      desk.confirm("Remove", "Its marks and their games are deleted.", "assignment", "remove", "--yes", "--", name),
  });
}

function studentRow(desk: AdminConsole, assignment: Assignment, mark: StudentRow, namesake: boolean): ConsoleRow {
  const { session } = desk;
  const homework = { assignment, mark };
  const likeness = describeLikeness(mark);
  const notes = [mark.trouble ?? [], likeness ? `It is ${mark.starter ? "" : "the "}${likeness}.` : []].flat();
  if (mark.due > assignment.due) notes.push(`Extended until ${formatZonedTime(mark.due)}.`);
  const signs = mark.handIn ? mark.goals.map((goal) => (goal.met ? "●" : isUndecided(goal) ? "·" : "○")).join("") : "";
  const extend = (after: number): Promise<unknown> =>
    askDeadline(desk, "Extension", after, (due) => [
      "assignment",
      "extend",
      due,
      "--",
      assignment.name,
      `id:${mark.playerId}`,
    ]);
  return {
    key: `student ${mark.playerId}`,
    label: `${mark.alike.length > 0 ? "= " : ""}${namesake ? mark.name : mark.fullName}`,
    detail: `${describeStatus(homework)} ${signs}`.trim(),
    color: mark.trouble || mark.alike.length > 0 ? "orange" : mark.handIn ? "text" : "muted",
    repeatable: true,
    run: () =>
      showHomework(session, homework, (now) => [{ label: "Give an extension", run: () => extend(now.mark.due) }]),
    panel: () => homeworkPanel(homework, session.screens.terminal.timeZone, notes),
  };
}

/** The table of the class. It closes when the assignment is removed. */
function showClass(desk: AdminConsole, first: Assignment): Promise<void> {
  const { session } = desk;
  const { screens, services } = session;
  let rows: ConsoleRow[] = [];
  let heading: LobbyHeading = { title: first.name, tagline: "", color: "orange" };
  return runLobby<ConsoleRow>(screens, {
    heading,
    help: [
      "● is a goal that is met, and ○ one that is not. Until the deadline, these come from practice games. = marks files that are the same apart from comments and spacing.",
      "Each student leads to their code, their games and an extension.",
    ],
    async load() {
      const assignment = await findAssignment(services.store, first.name);
      const marks = await classReport(session, assignment);
      const troubles = troublesOf(session, assignment, marks);
      const about = [...troubles, ...assignment.goals.map((goal) => `${describeGoal(goal)}.`), assignment.instructions];
      const hasNamesake = (mark: StudentRow): boolean =>
        marks.some((other) => other !== mark && other.fullName === mark.fullName);
      heading = { ...heading, tagline: `Due ${formatZonedTime(assignment.due)}. ${describeClass(assignment, marks)}` };
      rows = [
        entry("The assignment…", about.join(" "), () => offerActions(desk, assignment), {
          color: troubles.length > 0 ? "red" : "green",
        }),
        ...marks.map((mark, index) => ({
          ...studentRow(desk, assignment, mark, hasNamesake(mark)),
          apart: index === 0,
        })),
      ];
    },
    items: () => rows,
    shown: (control) => followMarks(session, control, [first.id]),
    panel: (row) => row?.panel() ?? textPanel("", ""),
    draw: (window, theme, menu, panel) => drawListAndPanel(window, theme, heading, menu, panel),
  });
}

export function browseAssignments(desk: AdminConsole): Promise<void> {
  const fresh = entry(
    "New assignment",
    "Students on the class list hand in a bot, and the arcade marks it.",
    () => makeAssignment(desk),
    { color: "green" },
  );
  const rowOf = (assignment: Assignment): ConsoleRow => {
    const { id, name, due, goals } = assignment;
    const about = [`Due ${formatZonedTime(due)}`, ...goals.map(describeGoal)].map((line) => `${line}.`).join(" ");
    return listEntry(name, about, () => showClass(desk, assignment), {
      key: `assignment ${id}`,
      detail: Date.now() > due ? "closed" : "open",
    });
  };
  return desk.list("Homework", "Set a bot as homework, and see the marks.", async () => [
    fresh,
    ...(await desk.session.services.store.read(selectAssignments)).reverse().map(rowOf),
  ]);
}
