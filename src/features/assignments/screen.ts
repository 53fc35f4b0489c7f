// The screens of a student's homework. The teacher opens the second of them for any student.

import { Missing } from "../../base/failure.ts";
import { countOf } from "../../base/numbers.ts";
import { wrap } from "../../base/text.ts";
import type { Pane } from "../../terminal/pane.ts";
import { drawParagraph } from "../../ui/frame.ts";
import { numberedRows, type Row, readerScreen } from "../../ui/reader.ts";
import type { Theme } from "../../ui/theme.ts";
import { takesBots } from "../bots/hand-in.ts";
import { handInDialog, offerStarters } from "../bots/hand-in-screens.ts";
import { drawListAndPanel, RESULT_COLORS } from "../bots/layout.ts";
import { followTopics } from "../bots/screen.ts";
import { loadProgram } from "../bots/store/revisions.ts";
import type { ArcadeSession } from "../catalog/arcade-session.ts";
import { type LobbyControl, type LobbyHeading, type LobbyItem, type Panel, runLobby } from "../lobby/lobby.ts";
import { workshopItems } from "../workshop/route.ts";
import { gamesBehind } from "./commands.ts";
import {
  describeDeadline,
  describeHandIn,
  describeHomework,
  describeStanding,
  describeStatus,
  describeTask,
  describeWins,
  isUndecided,
} from "./labels.ts";
import { HOMEWORK } from "./route.ts";
import { ASSIGNMENTS_TOPIC, findAssignment } from "./store/assignments.ts";
import { type GoalGame, marksTopic } from "./store/goal-games.ts";
import { findMark, type HandIn, type Homework, homeworkOf } from "./store/marks.ts";

/** A deadline passes without an announcement. */
const DEADLINE_TIME = 10_000;

export function homeworkPanel(homework: Homework, timeZone: string | undefined, notes: readonly string[] = []): Panel {
  const { mark } = homework;
  const draw = (pane: Pane, theme: Theme): void => {
    const gap = Number(pane.height >= 16);
    let y = drawParagraph(pane, 0, describeStanding(homework), { fg: theme.yellow, bold: true });
    for (const note of notes) y = drawParagraph(pane, y, note, { fg: theme.orange });
    y += gap;
    for (const one of mark.goals) {
      const color = !mark.handIn || isUndecided(one) ? theme.muted : one.met ? theme.green : theme.red;
      const words = `${countOf(one.goal.points, "point")}${mark.handIn ? `: ${describeWins(one)}` : ""}`;
      y = drawParagraph(pane, y, describeTask(one.goal), { fg: theme.text });
      y = drawParagraph(pane, y, words, { fg: color });
    }
    for (const line of describeHandIn(mark, timeZone)) drawParagraph(pane, y + gap, line, { fg: theme.muted });
  };
  return { title: describeStatus(homework), draw };
}

export function followMarks(session: ArcadeSession, control: LobbyControl, ids: readonly number[]): void {
  followTopics(session, control, [ASSIGNMENTS_TOPIC, ...ids.map(marksTopic)]);
  const again = (): void => {
    control.reload();
    control.view.after(DEADLINE_TIME, again);
  };
  control.view.after(DEADLINE_TIME, again);
}

async function readSource({ screens, services }: ArcadeSession, { bot }: HandIn): Promise<void> {
  const { source } = await loadProgram(services.store, bot);
  const rows = (columns: number): Row[] => numberedRows(source, columns).map((text) => ({ text }));
  await screens.show(readerScreen({ title: `${bot.name}, revision ${bot.revision}`, rows }));
}

function studentActions(session: ArcadeSession, homework: Homework): LobbyItem[] {
  const { screens } = session;
  const { assignment, mark } = homework;
  const { name } = assignment;
  const game = session.games.filter(takesBots).find(({ id }) => id === assignment.game);
  const lines = describeHomework(homework, screens.terminal.timeZone);
  const rows = (columns: number): Row[] =>
    lines.flatMap((line) => [...wrap(line.trim(), columns), ""].map((text) => ({ text })));
  const read = { label: "Instructions", run: () => screens.show(readerScreen({ title: name, rows })) };
  const writing = game && [
    ...workshopItems(session, "Write it in the workshop", { homework: name }),
    {
      label: "Hand in a file",
      run: () => handInDialog(session, game, { suggestion: mark.handIn?.bot.name, assignment: name }),
    },
    { label: "Get a starter", run: () => offerStarters(session, game) },
  ];
  return [read, ...(mark.status === "open" ? (writing ?? []) : [])];
}

function gameItem(
  session: ArcadeSession,
  { assignment }: Homework,
  { goal, number, result, replay, fault }: GoalGame,
): LobbyItem {
  return {
    key: `game ${goal} ${number}`,
    label: `${result.padEnd(4)} v ${assignment.goals[goal]?.against}`,
    detail: fault ? `! ${fault.kind}` : `game ${number + 1}`,
    color: result === "void" ? "muted" : RESULT_COLORS[result],
    apart: number === 0,
    repeatable: true,
    run: replay === null ? undefined : () => session.openRoute(session, { game: assignment.game, replay }),
  };
}

/** One student's work on one assignment: the goals, the code and each game. */
export async function showHomework(
  session: ArcadeSession,
  first: Homework,
  actions: (homework: Homework) => LobbyItem[] = (homework) => studentActions(session, homework),
): Promise<void> {
  const { principal, screens, services } = session;
  const { timeZone } = screens.terminal;
  const { playerId: id, name, fullName } = first.mark;
  let homework = first;
  let games: GoalGame[] = [];
  const heading = (): LobbyHeading => ({
    title: id === principal.id ? first.assignment.name : `${first.assignment.name}: ${fullName}`,
    tagline: describeDeadline(homework.mark, timeZone),
    color: "yellow",
  });
  await runLobby<LobbyItem>(screens, {
    heading: heading(),
    help: [
      "Each file that is handed in plays practice games at once. The last one before the deadline is marked, on other games that are the same for everybody.",
      "Each game leads to its replay, which shows what the bot printed and where it failed.",
    ],
    async load() {
      // Another person may have signed in at this terminal.
      if (id !== principal.id && !principal.moderates) throw new Missing("That homework is somebody else's.");
      const assignment = await findAssignment(services.store, first.assignment.name);
      homework = { assignment, mark: await findMark(services.store, assignment, { id, name }) };
      games = await gamesBehind(session, homework);
    },
    items() {
      const { handIn } = homework.mark;
      const all = [
        ...actions(homework),
        ...(handIn ? [{ label: "Read the code", repeatable: true, run: () => readSource(session, handIn) }] : []),
        ...games.map((game) => gameItem(session, homework, game)),
      ];
      return all.length > 0 ? all : [{ label: "Nothing was handed in", color: "muted" }];
    },
    shown: (control) => followMarks(session, control, [first.assignment.id]),
    panel: () => homeworkPanel(homework, timeZone),
    draw: (window, theme, menu, panel) => drawListAndPanel(window, theme, heading(), menu, panel),
  });
}

export async function browseHomework(session: ArcadeSession): Promise<void> {
  const { location, principal, screens, services } = session;
  const { timeZone } = screens.terminal;
  const heading: LobbyHeading = { title: "Homework", tagline: "Write a bot that meets the goals.", color: "yellow" };
  let all: Homework[] = [];
  const lobby = (): Promise<void> =>
    runLobby<LobbyItem & { readonly homework: Homework }>(screens, {
      heading,
      repeatable: true,
      help: ["Choose an assignment to hand in a bot, or to see its games."],
      async load() {
        all = await homeworkOf(services.store, principal.id);
        if (all.length === 0)
          throw new Missing("No homework is set for you. If you are on the class list, sign in with your card.");
      },
      items: () =>
        all.map((homework) => ({
          homework,
          label: homework.assignment.name,
          detail: describeStatus(homework),
          color: homework.mark.status === "open" ? "yellow" : "text",
          run: () => showHomework(session, homework),
        })),
      shown: (control) =>
        followMarks(
          session,
          control,
          all.map(({ assignment }) => assignment.id),
        ),
      panel: (item) =>
        item
          ? homeworkPanel(item.homework, timeZone, [describeDeadline(item.homework.mark, timeZone)])
          : { title: "", draw() {} },
      draw: (window, theme, menu, panel) => drawListAndPanel(window, theme, heading, menu, panel),
    });
  await screens.fullScreen(() => location.during({ route: { game: HOMEWORK } }, lobby));
}
