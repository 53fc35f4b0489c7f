import { quote as shellQuote } from "shlex";
import { Failure } from "../../base/failure.ts";
import { quote } from "../../base/text.ts";
import type { Screens } from "../../session/screens.ts";
import { copyScreen } from "../../ui/copy-screen.ts";
import { textDialog } from "../../ui/dialogs.ts";
import { pickDialog } from "../../ui/pick-dialog.ts";
import { nameKey } from "../accounts/store/names.ts";
import type { AdminConsole, ConsoleRow } from "../admin/admin-console.ts";
import { type GameEntry, listedGames } from "../catalog/game-entry.ts";
import { splitWords } from "../commands/command-line.ts";
import { downloadScreen } from "../commands/export.ts";
import { isHandedIn, titleAndAuthor } from "../gallery/listing.ts";
import { GALLERY_TITLE } from "../gallery/route.ts";
import { textPanel } from "../lobby/lobby.ts";
import type { EventGame } from "./event-game.ts";
import { describeFixture, describeProgress } from "./labels.ts";
import { eventGamesOf, formatsFor } from "./new-event.ts";
import { drawStandings } from "./standings-view.ts";
import { closedBecause } from "./store/entrants.ts";
import { listEvents } from "./store/records.ts";
import { type EventState, loadEvent } from "./store/state.ts";

/** The next question cannot change the name, so a name that is taken is refused here. */
async function askName({ session }: AdminConsole, gameTitle: string): Promise<string | undefined> {
  const taken = new Set((await listEvents(session.services.store)).map(({ name }) => nameKey(name)));
  let value = `${gameTitle} cup`;
  for (let number = 2; taken.has(nameKey(value)); number++) value = `${gameTitle} cup ${number}`;
  const accept = (text: string): string => {
    const name = text.trim();
    if (name === "") throw new Failure("An event needs a name.");
    if (taken.has(nameKey(name))) throw new Failure(`There is already an event named ${quote(name)}.`);
    return name;
  };
  return session.screens.show(textDialog({ title: "New event", prompt: "Its name:", value, accept }));
}

interface GameChoice {
  readonly label: string;
  readonly game: EventGame;
  readonly bots: boolean;
}

/** The handed-in games are behind one row. */
async function pickGame(screens: Screens, games: readonly GameEntry[]): Promise<GameChoice | undefined> {
  const choicesIn = (entries: readonly GameEntry[]): GameChoice[] =>
    [false, true].flatMap((bots) =>
      entries.flatMap((entry) =>
        eventGamesOf([entry], bots).map((game) => {
          const title = isHandedIn(entry) ? titleAndAuthor(entry) : game.title;
          return { label: bots ? `Bots: ${title}` : title, game, bots };
        }),
      ),
    );
  const pick = <Row extends { label: string }>(rows: readonly Row[]): Promise<Row | undefined> =>
    screens.show(pickDialog("Which game?", rows, ({ label }) => ({ label }), "No game has events.", 40));
  const more = choicesIn(games.filter(isHandedIn));
  const first = await pick([
    ...choicesIn(listedGames(games)),
    ...(more.length > 0 ? [{ label: `${GALLERY_TITLE}…` }] : []),
  ]);
  return first && ("game" in first ? (first as GameChoice) : pick(more));
}

async function makeEvent(desk: AdminConsole): Promise<void> {
  const { session } = desk;
  const { screens } = session;
  const picked = await pickGame(screens, session.games);
  if (!picked) return;
  const { game, bots } = picked;
  const options = game.options?.() ?? [];
  const defaults = Object.fromEntries(
    options.flatMap((option) =>
      option.defaultValue === undefined ? [] : [[option.attributeName(), option.defaultValue]],
    ),
  );
  const formats = formatsFor((await game.prepare(session, defaults as never)).definition);
  const format =
    formats.length === 1
      ? formats[0]
      : await screens.show(pickDialog("Which format?", formats, (label) => ({ label }), "", 40));
  if (!format) return;
  const name = await askName(desk, game.title);
  if (!name) return;
  const flags = [
    { swiss: "--rounds", scores: "--minutes" }[format as string] ?? [],
    "--grace",
    "--break",
    ...options.map(({ long }) => long),
  ];
  await desk.ask("New event", `Any options, or just Enter: ${flags.flat().join(", ")}.`, (text) => [
    "event",
    "create",
    "--game",
    game.id,
    ...(bots ? ["--bots"] : []),
    "--format",
    format,
    ...splitWords(text),
    "--",
    name,
  ]);
}

async function setResult(desk: AdminConsole, state: EventState): Promise<void> {
  const fixtures = state.results.toSorted((a, b) => Number(!!a.points) - Number(!!b.points) || b.round - a.round);
  const fixture = await desk.session.screens.show(
    pickDialog(
      "Games",
      fixtures,
      (one) => ({ label: describeFixture(state, one), detail: `round ${one.round}` }),
      "No games yet.",
    ),
  );
  if (!fixture) return;
  const names = state.namesOf(fixture);
  const command = ["event", "result", "--", state.event.name, String(fixture.id)];
  const prompt = `The points of ${names.join(", ")}, in that order, with spaces between them:`;
  if (names.length !== 2 || state.event.format === "heats")
    return void (await desk.ask("Result", prompt, (text) => [...command, ...splitWords(text)]));
  const giving = (first: string, second: string) => (): Promise<unknown> => desk.run(...command, first, second);
  await desk.choose("Result", {
    [`${names[0]} wins`]: giving("1", "0"),
    [`${names[1]} wins`]: giving("0", "1"),
    "A draw": giving("0.5", "0.5"),
    "Neither scores": giving("0", "0"),
  });
}

async function dropPlayer(desk: AdminConsole, { event, entrants }: EventState): Promise<void> {
  const entrant = await desk.session.screens.show(
    pickDialog(
      "Drop whom?",
      entrants.filter(({ active }) => active),
      ({ name }) => ({ label: name }),
      "Nobody is in.",
      40,
    ),
  );
  if (entrant) await desk.run("event", "drop", "--", event.name, event.bots ? entrant.name : `id:${entrant.playerId}`);
}

function offerResults({ session }: AdminConsole, name: string): Promise<void> {
  const { screens, services } = session;
  if (!services.hosting)
    return screens.show(
      copyScreen("Results", [`arcade event standings ${shellQuote(name)} --csv > standings.csv`], []),
    );
  const files = [{ file: "standings.csv", path: `events/${encodeURIComponent(name)}.csv` }];
  // The player's shell takes off one layer of quotes, and the arcade the other.
  const command = `event standings ${shellQuote(JSON.stringify(name))} --csv > standings.csv`;
  const note = "This file is public. For the class list's whole names, a moderator or the host runs the command.";
  return screens.show(downloadScreen(services, "Results", files, [note], command));
}

async function runEvent(desk: AdminConsole, name: string): Promise<void> {
  const state = await loadEvent(desk.session.services.store, name);
  const { status, due_at, format } = state.event;
  const noun = state.event.bots ? "bot" : "player";
  const prompt = state.event.bots ? "Its name:" : "A name, or an ID such as id:7:";
  const verb = (word: string) => (): Promise<unknown> => desk.run("event", word, "--", name);
  await desk.choose(name, {
    Start: status === "open" && verb("start"),
    "Next round now": status === "running" && due_at !== null && format !== "scores" && verb("next"),
    Pause: status === "running" && verb("pause"),
    Resume: status === "paused" && verb("resume"),
    "Set a result": status !== "open" && (() => setResult(desk, state)),
    [`Add a ${noun}`]:
      !closedBecause(state.event) &&
      (() => desk.ask(`Add a ${noun}`, prompt, (text) => ["event", "add", "--", name, text])),
    "Add the class list":
      !state.event.bots && !closedBecause(state.event) && (() => desk.run("event", "add", "--all", "--", name)),
    "Change the rounds":
      format === "swiss" &&
      status !== "over" &&
      (() => desk.ask("Rounds", "How many rounds in all?", (text) => ["event", "rounds", "--", name, text.trim()])),
    [`Drop a ${noun}`]: status !== "over" && (() => dropPlayer(desk, state)),
    "Results as CSV": status !== "open" && (() => offerResults(desk, name)),
    End:
      (status === "running" || status === "paused") &&
      (() =>
        desk.confirm(
          "End",
          format === "scores"
            ? "Running games count as they stand."
            : "The finished games count, and the open ones are struck out.",
          "event",
          "end",
          "--",
          name,
        )),
    Remove:
      (status === "open" || status === "over") &&
      (() => desk.confirm("Remove", "Its entrants and results are deleted.", "event", "remove", "--yes", "--", name)),
  });
}

export function browseEvents(desk: AdminConsole): Promise<void> {
  const { store } = desk.session.services;
  const fresh: ConsoleRow = {
    label: "New event",
    color: "green",
    run: () => makeEvent(desk),
    panel: () => textPanel("New event", "Players join it from the top of the menu, and /screen shows it to the room."),
  };
  const rowOf = ({ name, status }: { name: string; status: string }): ConsoleRow => ({
    key: `event ${name}`,
    label: name,
    detail: status,
    run: () => runEvent(desk, name),
    async panel() {
      const state = await desk.session.services.events.load(name);
      return { title: describeProgress(state), draw: (pane, theme) => drawStandings(pane, theme, state, 0) };
    },
  });
  return desk.list("Events", "Make one, and run it.", async () => [
    fresh,
    ...(await listEvents(store)).reverse().map(rowOf),
  ]);
}
