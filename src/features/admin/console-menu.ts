import { formatTime } from "../../base/dates.ts";
import { Failure } from "../../base/failure.ts";
import { type Listing, listUpTo } from "../../base/listing.ts";
import { within } from "../../session/session.ts";
import { browseAssignments } from "../assignments/admin-screens.ts";
import type { ArcadeSession } from "../catalog/arcade-session.ts";
import { splitWords } from "../commands/command-line.ts";
import { browseEvents } from "../events/admin-screens.ts";
import { editHostSettings } from "../hosting/settings-screens.ts";
import { textPanel } from "../lobby/lobby.ts";
import { workKindsOf } from "../moderation/player-actions.ts";
import { browsePlayers, searchPlayer } from "../moderation/player-screens.ts";
import { type LogEntry, readLog } from "../moderation/store/log.ts";
import { describePlayers } from "../moderation/store/player-cards.ts";
import { listReports } from "../moderation/store/reports.ts";
import { listSubmissions } from "../moderation/store/submissions.ts";
import { browseReports, browseSubmissions } from "../moderation/submission-screens.ts";
import { AdminConsole, type ConsoleRow, entry, LISTED, listEntry } from "./admin-console.ts";
import { requireModerator } from "./authorization.ts";

function browseLog(adminConsole: AdminConsole): Promise<void> {
  const load = async (limit: number): Promise<Listing<LogEntry>> => {
    const { items, more } = await readLog(adminConsole.session.services.store, limit);
    return { items: items.toReversed(), more };
  };
  return adminConsole.longList("Log", "The latest first.", load, ({ time, actor, action, subject, detail }) => ({
    key: time,
    label: `${action} ${subject}`,
    detail: time.slice(11, 16),
    panel: () => textPanel(`${formatTime(time)} UTC`, `${actor}: ${action} ${subject} ${detail}`),
  }));
}

function offerClassList(adminConsole: AdminConsole): Promise<unknown> {
  return adminConsole.choose("Class list", {
    "Add somebody": () =>
      adminConsole.ask("Add somebody", "Their whole name:", (name) => ["roster", "add", "--", name]),
    "Show it": () => adminConsole.run("roster", "list"),
    "Replace a lost code": () =>
      adminConsole.ask("Replace a lost code", "Whose? A name, or an ID such as id:7:", (name) => [
        "roster",
        "new-code",
        "--",
        name,
      ]),
    "Import a file":
      !!adminConsole.session.principal.files &&
      (() =>
        adminConsole.ask("Import", "The file, and any options, such as --cards cards.html:", (text) => [
          "roster",
          "import",
          ...splitWords(text),
        ])),
  });
}

function browseMore(adminConsole: AdminConsole): Promise<void> {
  return adminConsole.list("More", "What a host needs less often.", async () => [
    listEntry("New names", "Who has just come for the first time, or taken another name.", () =>
      browsePlayers(adminConsole, "new"),
    ),
    listEntry("Banned", "Who is kept out. A ban can be undone, with all that it hid.", () =>
      browsePlayers(adminConsole, "banned"),
    ),
    listEntry("Log", "Who did what to whom.", () => browseLog(adminConsole)),
    entry("Any command", 'Such as "place new 80 40", or "--help".', () =>
      // A phone's keyboard curls its quotes.
      adminConsole.ask("Any command", "arcade admin", (text) => splitWords(text.replace(/[“”„]/g, '"'))),
    ),
  ]);
}

function sizeOf({ items, more }: Listing<unknown>): string {
  return `${items.length}${more ? "+" : ""}`;
}

async function frontRows(adminConsole: AdminConsole): Promise<ConsoleRow[]> {
  const { services, games } = adminConsole.session;
  const { store } = services;
  const here = await listUpTo(LISTED, (count) => describePlayers(store, "here", count));
  const reports = await listReports(store, LISTED);
  const waiting = await listUpTo(LISTED, async (count) =>
    (await listSubmissions(store, workKindsOf(games), count)).items.filter(({ status }) => status === "waiting"),
  );
  const pressing = (listing: Listing<unknown>, word: string): Partial<ConsoleRow> =>
    listing.items.length > 0 ? { detail: `${sizeOf(listing)} ${word}`, color: "yellow" } : {};
  const controls = await Promise.all(games.flatMap(({ moderation }) => moderation?.control?.(store) ?? []));
  return [
    listEntry("Events", "Make a tournament or contest, start it, and correct its results.", () =>
      browseEvents(adminConsole),
    ),
    listEntry("Homework", "Set a bot as homework, and see the marks.", () => browseAssignments(adminConsole)),
    entry("Class list", "Gives each student a lasting player and a personal code.", () => offerClassList(adminConsole)),
    entry("Announce", "Show a message to everybody who is here.", () =>
      adminConsole.ask("Announce", "A message for everybody:", (text) => {
        if (text.trim() === "") throw new Failure("Type a message, or Esc to go back.");
        return ["announce", "--", text];
      }),
    ),
    listEntry(
      "Here now",
      here.items.map(({ name }) => name).join(", ") || "Nobody is here.",
      () => browsePlayers(adminConsole, "here"),
      { detail: sizeOf(here), apart: true },
    ),
    listEntry(
      "Reports",
      reports.items.map(({ kind, subject }) => `${kind} ${subject}`).join(", ") || "No reports are open.",
      () => browseReports(adminConsole),
      pressing(reports, "open"),
    ),
    listEntry(
      "Works",
      "New games, drawings and maps, and those that wait for approval.",
      () => browseSubmissions(adminConsole),
      pressing(waiting, "waiting"),
    ),
    entry("Find a player", "By a part of their name, or by ID.", () => searchPlayer(adminConsole)),
    ...controls.map(({ label, warning, words, sign }) =>
      entry(
        label,
        warning,
        () => adminConsole.confirm(label, warning, ...words),
        sign ? { detail: sign, color: "yellow" } : {},
      ),
    ),
    listEntry(
      "Settings",
      "The title, the games, who may join, names and publishing.",
      () => editHostSettings(adminConsole),
      { apart: true },
    ),
    listEntry("More", "Who is new or banned, the log, and any command.", () => browseMore(adminConsole)),
  ];
}

/** The host's screen. It closes at once if the viewer stops being a moderator. */
export async function hostConsole(session: ArcadeSession, program: AdminConsole["program"]): Promise<void> {
  const { principal, screens } = session;
  await requireModerator(session);
  const scope = new AbortController();
  principal.changes.add(
    () => principal.moderates || scope.abort(new Failure("You are no longer a moderator.")),
    scope.signal,
  );
  const adminConsole = new AdminConsole(within(session, scope), program);
  await screens
    .fullScreen(() => adminConsole.list("Console", "Look after the arcade.", () => frontRows(adminConsole)))
    .finally(() => scope.abort());
}
