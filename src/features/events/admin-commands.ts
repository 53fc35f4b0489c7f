import { Command, CommanderError, InvalidArgumentError, Option } from "commander";
import { UsageFailure } from "../../base/failure.ts";
import { countOf } from "../../base/numbers.ts";
import { quote, sentence } from "../../base/text.ts";
import type { ArcadeSession } from "../catalog/arcade-session.ts";
import { listedGames } from "../catalog/game-entry.ts";
import { confirm, logAbout } from "../commands/command-line.ts";
import { wholeNumber } from "../commands/options.ts";
import { requireOpenEvent } from "./closed-games.ts";
import { classList, findEntrant } from "./entrants.ts";
import type { EventGame } from "./event-game.ts";
import { BOT_DEFAULTS, DEFAULTS, type EventOptions, eventGamesOf, findEventGame, makeEvent } from "./new-event.ts";
import { setResult } from "./store/corrections.ts";
import { addEntrants, dropEntrant } from "./store/entrants.ts";
import { FORMATS } from "./store/formats/formats.ts";
import { endEvent, pauseEvent, removeEvent, requireStatus, resumeEvent, setRounds } from "./store/lifecycle.ts";
import { type EventRow, eventNamed } from "./store/records.ts";
import { nextRound, startEvent } from "./store/rounds.ts";
import { loadEvent } from "./store/state.ts";

const NAME = ["<name>", "the event"] as const;

function parseNumber(least: number, most: number): (text: string) => number {
  return (text) => {
    if (/^\d*\.?\d+$/.test(text) && Number(text) >= least && Number(text) <= most) return Number(text);
    throw new InvalidArgumentError(`It must be a number from ${least} to ${most}.`);
  };
}

/** Reads the words that `create` did not know, which are the event's name and the game's own options. */
function parseOwn(game: EventGame, words: readonly string[]): { name: string; own: Record<string, unknown> } {
  const options = game.options?.() ?? [];
  const command = new Command()
    .argument("<name>")
    .exitOverride()
    .showSuggestionAfterError(false)
    .configureOutput({ outputError() {} });
  for (const option of options) command.addOption(option);
  try {
    command.parse(words, { from: "user" });
  } catch (error) {
    if (!(error instanceof CommanderError)) throw error;
    const complaint = error.message
      .replace(/^error: /, "")
      .replace(/\.\s+It/, ": it")
      .replace(/\.$/, "");
    const known = options.map(({ long }) => long).join(", ") || "none";
    throw new UsageFailure(`For ${game.title}, ${complaint}; its own options are ${known}.`);
  }
  return { name: command.args[0] ?? "", own: command.opts() };
}

function defineCreate(parent: Command, session: ArcadeSession): void {
  const ownHelp = (bots: boolean): string =>
    eventGamesOf(listedGames(session.games), bots)
      .map(({ id, options }) =>
        `  ${id.padEnd(14)}${(options?.() ?? []).map(({ flags }) => flags).join("  ")}`.trimEnd(),
      )
      .join("\n");
  parent
    .command("create")
    .description("make an event, which players can then join")
    .usage("<name> --game <game> [options] [the game's options]")
    .argument("<name...>", "its name, in quotes if it has spaces")
    .requiredOption("--game <game>", "what is played")
    .option("--bots", "the entrants are players' bots, and it plays itself out")
    .addOption(
      new Option("--format <format>", "by default swiss, heats or scores, as suits the game").choices(
        Object.keys(FORMATS),
      ),
    )
    .option("--rounds <n>", "of a Swiss; by default, enough to leave one unbeaten", wholeNumber(1, 50))
    .option("--minutes <n>", `of a contest for scores (default: ${DEFAULTS.minutes})`, parseNumber(0.01, 10_080))
    .option(
      "--grace <seconds>",
      `how long a game waits for an entrant (default: ${DEFAULTS.grace})`,
      wholeNumber(1, 86_400),
    )
    .option(
      "--break <seconds>",
      `between rounds (default: ${DEFAULTS.break}, or ${BOT_DEFAULTS.break} for bots)`,
      wholeNumber(0, 86_400),
    )
    .allowUnknownOption()
    .addHelpText(
      "after",
      () => `\nThe games, and their own options:\n${ownHelp(false)}\nWith --bots:\n${ownHelp(true)}`,
    )
    .action(async (words: string[], options: EventOptions, command: Command) => {
      const parsed = parseOwn(findEventGame(session.games, options), words);
      const { name, format, mapOwner } = await makeEvent(session, parsed.name, options, parsed.own);
      logAbout(command, mapOwner);
      const joining = options.bots
        ? "/screen shows the line that enters a bot"
        : "Players join from the top of the menu";
      session.console.print(`Made ${quote(name)}, as ${format}. ${joining}; "event start" begins it.`);
    });
}

export function defineEventAdmin(admin: Command, session: ArcadeSession): void {
  const { console } = session;
  const { store } = session.services;
  const readEvent = (name: string): Promise<EventRow> => store.read((database) => eventNamed(database, name));
  const event = admin.command("event").description("make and run tournaments");
  defineCreate(event, session);
  event
    .command("add")
    .description("enter players or, in an event for bots, bots")
    .argument(...NAME)
    .argument("[entrants...]", "names, or IDs such as id:7")
    .option("--all", "enter everybody on the class list")
    .action(async (name: string, players: string[], { all }: { all?: boolean }) => {
      if (!all && players.length === 0)
        throw new UsageFailure("Name those to enter, or give --all for the class list.");
      const people = all ? await classList(store) : [];
      for (const player of players) people.push(await findEntrant(session, name, player));
      await addEntrants(store, name, people);
      const count = new Set(people.map(({ id, botId }) => botId ?? id)).size;
      console.print(`Entered ${countOf(count, people.some((one) => one.botId) ? "bot" : "player")}.`);
    });
  event
    .command("drop")
    .description("take a player or a bot out; their results stay, and their open games are forfeited")
    .argument(...NAME)
    .argument("<entrant>", "a name, or an ID such as id:7")
    .action(async (name: string, given: string) => {
      const player = await findEntrant(session, name, given);
      await dropEntrant(store, name, player);
      console.print(sentence(`Dropped ${player.shownName}`));
    });
  event
    .command("start")
    .description("pair the first round, and call the players")
    .argument(...NAME)
    .action(async (name: string) => {
      await requireOpenEvent(session, name);
      const asked = (await readEvent(name)).rounds;
      await startEvent(store, name);
      const { rounds } = await readEvent(name);
      console.print(`Started ${quote(name)}.`);
      if (asked !== null && rounds !== null && rounds < asked)
        console.print(
          `It has ${countOf(rounds, "round")} and not ${asked}, since nobody meets the same opponent twice.`,
        );
    });
  for (const [verb, description, act, done] of [
    ["pause", "start nothing new; games that are under way go on", pauseEvent, "Paused"],
    ["resume", "go on after a pause", resumeEvent, "Resumed"],
    ["end", "end it now; the finished games count", endEvent, "Ended"],
  ] as const) {
    event
      .command(verb)
      .description(description)
      .argument(...NAME)
      .action(async (name: string) => {
        if (verb === "resume") await requireOpenEvent(session, name);
        await act(store, name, session.signal);
        console.print(`${done} ${quote(name)}.`);
      });
  }
  event
    .command("rounds")
    .description("change how many rounds a Swiss has")
    .argument(...NAME)
    .argument("<rounds>", "from 1 to 50", wholeNumber(1, 50))
    .action(async (name: string, rounds: number) => {
      await setRounds(store, name, rounds);
      console.print(`${quote(name)} has ${countOf(rounds, "round")}.`);
    });
  event
    .command("remove")
    .description("delete one that has not begun, or is over, with its results")
    .argument(...NAME)
    .option("--yes", "do not ask")
    .action(async (name: string, { yes }: { yes?: boolean }) => {
      const { event, fixtures } = await loadEvent(store, name);
      requireStatus(event, "open", "over");
      if (!yes && fixtures.length > 0)
        await confirm(
          session,
          `That deletes ${quote(event.name)} with its ${countOf(fixtures.length, "result")} and its medals`,
        );
      await removeEvent(store, name);
      console.print(`Removed ${quote(name)}.`);
    });
  event
    .command("next")
    .description("start the next round now")
    .argument(...NAME)
    .action(async (name: string) => {
      const round = await nextRound(store, name);
      console.print(round ? `Round ${round} has begun.` : "No further round can be paired, so the event is over.");
    });
  event
    .command("result")
    .description("set or correct a result")
    .argument(...NAME)
    .argument("<match>", 'its ID in "event matches"', wholeNumber(1, Number.MAX_SAFE_INTEGER))
    .argument("<points...>", "in the order of its players, such as 1 0", (text, points: number[] = []) => [
      ...points,
      parseNumber(0, 1e9)(text),
    ])
    .action(async (name: string, id: number, points: number[]) => {
      const deciders = await setResult(store, name, id, points);
      console.print(`Match ${id} is ${points.join(" - ")}.`);
      for (const players of deciders) console.print(`The pair is level, so there is a decider: ${players}.`);
    });
}
