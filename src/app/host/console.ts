import { Failure } from "../../base/failure.ts";
import { textPanel } from "../../play/lobby.ts";
import { readLog } from "../../services/moderation/log.ts";
import { describePlayers } from "../../services/moderation/overview.ts";
import { listReports } from "../../services/moderation/reports.ts";
import { CHOICES, readSettings, SETTING_KEYS, type SettingKey } from "../../services/moderation/settings.ts";
import { listWorks } from "../../services/moderation/works.ts";
import { within } from "../../session/session.ts";
import type { ArcadeSession } from "../arcade.ts";
import { splitWords } from "../command-line.ts";
import { requireModerator } from "./authority.ts";
import { Desk, type Row } from "./desk.ts";
import { browseEvents } from "./event-screens.ts";
import { shortTime } from "./moderation-commands.ts";
import { browsePlayers, searchPlayer } from "./people-screens.ts";
import { workKindsOf } from "./players.ts";
import { ABOUT_SETTINGS } from "./settings-commands.ts";
import { browseReports, browseWorks, LISTED } from "./work-screens.ts";

function entry(label: string, about: string, run: () => Promise<unknown>, more: Partial<Row> = {}): Row {
  return { label, run, panel: () => textPanel(label, about), ...more };
}

function editSettings(desk: Desk): Promise<void> {
  const edit = (key: SettingKey, value: string): Promise<unknown> => {
    const choices: readonly string[] | undefined = CHOICES[key as keyof typeof CHOICES];
    if (!choices) return desk.ask(key, ABOUT_SETTINGS[key], (text) => ["set", "--", key, text], value);
    return desk.choose(
      key,
      Object.fromEntries(choices.map((choice) => [choice, () => desk.run("set", key, choice)])),
      ABOUT_SETTINGS[key],
    );
  };
  const forClass =
    "Sets the title, lets in only the class list, filters names, and holds what is published until you approve it.";
  return desk.list("Settings", "They hold at once.", async () => {
    const settings = await desk.session.services.store.read(readSettings);
    return [
      entry(
        "Set up for a class",
        forClass,
        () => desk.ask("Set up for a class", `${forClass} The title:`, (title) => ["set-up-class", "--", title]),
        { color: "green" },
      ),
      ...SETTING_KEYS.map((key) =>
        entry(key, ABOUT_SETTINGS[key], () => edit(key, settings[key]), { detail: settings[key] }),
      ),
    ];
  });
}

function browseLog(desk: Desk): Promise<void> {
  return desk.list("Log", "The latest first.", async () =>
    (await readLog(desk.session.services.store, LISTED)).reverse().map(({ time, actor, action, subject, detail }) => ({
      key: time,
      label: `${action} ${subject}`,
      detail: time.slice(11, 16),
      panel: () => textPanel(`${shortTime(time)} UTC`, `${actor}: ${action} ${subject} ${detail}`),
    })),
  );
}

async function frontRows(desk: Desk): Promise<Row[]> {
  const { services, games, principal } = desk.session;
  const { store } = services;
  const here = await describePlayers(store, "here");
  const reports = await listReports(store, LISTED);
  const waiting = (await listWorks(store, workKindsOf(games), LISTED)).filter(({ status }) => status === "waiting");
  const pressing = ({ length }: readonly unknown[], word: string): Partial<Row> =>
    length > 0 ? { detail: `${length} ${word}`, color: "yellow" } : {};
  const classList = (): Promise<unknown> =>
    desk.choose("Class list", {
      "Show it": () => desk.run("roster", "list"),
      "Import a file":
        !!principal.files &&
        (() =>
          desk.ask("Import", "The file, and any options, such as --cards cards.html:", (text) => [
            "roster",
            "import",
            ...splitWords(text),
          ])),
    });
  return [
    entry("Here now", here.map(({ name }) => name).join(", ") || "Nobody is here.", () => browsePlayers(desk, "here"), {
      detail: String(here.length),
    }),
    entry(
      "Reports",
      reports.map(({ kind, subject }) => `${kind} ${subject}`).join(", ") || "No reports are open.",
      () => browseReports(desk),
      pressing(reports, "open"),
    ),
    entry(
      "Works",
      "The newest drawings, maps and levels, and those that wait for approval.",
      () => browseWorks(desk),
      pressing(waiting, "waiting"),
    ),
    entry("New names", "Who has just come for the first time, or taken another name.", () =>
      browsePlayers(desk, "new"),
    ),
    entry("Banned", "Who is kept out. A ban can be undone, with all that it hid.", () => browsePlayers(desk, "banned")),
    entry("Find a player", "By name or ID.", () => searchPlayer(desk)),
    entry("Events", "Make a tournament or contest, start it, and correct its results.", () => browseEvents(desk), {
      apart: true,
    }),
    entry("Announce", "Show a message to everybody who is here.", () =>
      desk.ask("Announce", "A message for everybody:", (text) => ["announce", "--", text]),
    ),
    entry("Class list", "Gives each student a lasting player and a personal code.", classList),
    entry("Settings", "The title, the games, who may join, names and publishing.", () => editSettings(desk)),
    entry("Log", "Who did what to whom.", () => browseLog(desk)),
    entry("Any command", 'Such as "place freeze", or "--help".', () =>
      desk.ask("Any command", "arcade admin", splitWords),
    ),
  ];
}

/** The host's screen. It closes at once if the viewer stops being a moderator. */
export async function hostConsole(session: ArcadeSession, program: Desk["program"]): Promise<void> {
  const { principal, screens } = session;
  await requireModerator(session);
  const scope = new AbortController();
  principal.changes.add(
    () => principal.moderates || scope.abort(new Failure("You are no longer a moderator.")),
    scope.signal,
  );
  const desk = new Desk(within(session, scope), program);
  await screens
    .fullScreen(() => desk.list("Console", "Look after the arcade.", () => frontRows(desk)))
    .finally(() => scope.abort());
}
