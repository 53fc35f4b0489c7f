import { Command, CommanderError, InvalidArgumentError, Option } from "commander";
import { UsageFailure } from "../../base/failure.ts";
import { countOf } from "../../base/numbers.ts";
import { quote, sentence } from "../../base/text.ts";
import type { EventGame } from "../../play/event-game.ts";
import { logAbout } from "../../play/log-subject.ts";
import { wholeNumber } from "../../play/options.ts";
import { setResult } from "../../services/events/corrections.ts";
import { addEntrants, dropEntrant } from "../../services/events/entering.ts";
import { FORMATS } from "../../services/events/formats/formats.ts";
import {
  endEvent,
  nextRound,
  pauseEvent,
  removeEvent,
  resumeEvent,
  startEvent,
} from "../../services/events/hosting.ts";
import type { ArcadeSession } from "../arcade.ts";
import { requireOpenEvent } from "./closing.ts";
import { BOT_DEFAULTS, DEFAULTS, type EventOptions, eventGamesOf, findEventGame, makeEvent } from "./creating.ts";
import { findEntrant } from "./entrants.ts";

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
    eventGamesOf(session.games, bots)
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
  const event = admin.command("event").description("make and run tournaments");
  defineCreate(event, session);
  event
    .command("add")
    .description("enter players or, in an event for bots, bots")
    .argument(...NAME)
    .argument("<entrants...>", "names, or IDs such as id:7")
    .action(async (name: string, players: string[]) => {
      const people = [];
      for (const player of players) people.push(await findEntrant(session, name, player));
      await addEntrants(store, name, people);
      console.print(`Entered ${countOf(people.length, people.some((one) => one.botId) ? "bot" : "player")}.`);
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
  for (const [verb, description, act, done] of [
    ["start", "pair the first round, and call the players", startEvent, "Started"],
    ["pause", "start nothing new; games that are under way go on", pauseEvent, "Paused"],
    ["resume", "go on after a pause", resumeEvent, "Resumed"],
    ["end", "end it now, with the standings as they are", endEvent, "Ended"],
    ["remove", "delete one that has not begun, or is over, with its results", removeEvent, "Removed"],
  ] as const) {
    event
      .command(verb)
      .description(description)
      .argument(...NAME)
      .action(async (name: string) => {
        if (verb === "start" || verb === "resume") await requireOpenEvent(session, name);
        await act(store, name);
        console.print(`${done} ${quote(name)}.`);
      });
  }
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
      await setResult(store, name, id, points);
      console.print(`Match ${id} is ${points.join(" - ")}.`);
    });
}
