// `arcade dev`: feeds the author's loop from a file.

import { basename } from "node:path";
import { type Command, InvalidArgumentError, Option } from "commander";
import { markHandled } from "../../base/abort.ts";
import { UsageFailure } from "../../base/failure.ts";
import { quote } from "../../base/text.ts";
import type { Options } from "../../game/api.ts";
import { type GameDefinition, leastSeats, MAX_SEATS, mostSeats, usualLevel } from "../../runtime/definition.ts";
import { wordFor } from "../../runtime/options.ts";
import { freshSeed } from "../../runtime/seed.ts";
import type { Program } from "../../sandbox/sandbox.ts";
import { within } from "../../session/session.ts";
import { pickDialog } from "../../ui/pick-dialog.ts";
import { type BotEntry, takesBots } from "../bots/hand-in.ts";
import { openBot } from "../bots/open-bot.ts";
import type { ArcadeSession } from "../catalog/arcade-session.ts";
import { listedGames } from "../catalog/game-entry.ts";
import { languageOf, readProgram } from "../code/program-file.ts";
import { parseSeed, wholeNumber } from "../commands/options.ts";
import { botLoader, ME } from "./bot-subject.ts";
import { gameLoader } from "./game-subject.ts";
import { devScreen } from "./screen.ts";
import type { Choices, Loader } from "./subject.ts";
import { watchFile } from "./watch-file.ts";
import { Workbench } from "./workbench.ts";

type Setting = readonly [name: string, word: string];

interface DevOptions {
  readonly game?: string;
  readonly against?: string;
  readonly seats?: number;
  readonly bots?: number;
  readonly option?: readonly Setting[];
  readonly seed?: number;
}

const EXPORTS_GAME = /^[^/\n]*\bexport\s*(default\b|\{[^}]*\bdefault\b)/m;
const EXPORTS_MOVE = /^[^/\n]*\bexport\s*((async\s+)?(function|const|let|var)\s+|\{[^}]*\b)move\b/m;

export function isBot({ language, source }: Program, { game, against }: DevOptions): boolean {
  if (language === "python") return true;
  return !EXPORTS_GAME.test(source) && (EXPORTS_MOVE.test(source) || (game ?? against) !== undefined);
}

function parseSetting(text: string, earlier: readonly Setting[] = []): Setting[] {
  const [, name, word] = /^([^=]+)=(.*)$/.exec(text) ?? [];
  if (name === undefined || word === undefined) throw new InvalidArgumentError("It must be NAME=VALUE.");
  return [...earlier, [name, word]];
}

/** The values of `--option`. Any flag that asks for what this game does not offer is a failure. */
function checkedOptions(game: GameDefinition, { seats, bots, option = [] }: DevOptions): Options {
  const [least, most] = [leastSeats(game), mostSeats(game)];
  if (seats !== undefined && (seats < least || seats > most))
    throw new UsageFailure(`--seats must be ${least === most ? least : `from ${least} to ${most}`} in ${game.title}.`);
  if (bots !== undefined && bots > (seats ?? most))
    throw new UsageFailure(`--bots can be at most ${seats ?? most}, which is the number of seats.`);
  if (bots && !usualLevel(game))
    throw new UsageFailure(`--bots needs a game that has "legal" or "bot", and ${game.title} has neither.`);
  return Object.fromEntries(
    option.map(([name, word]) => {
      const { values } = (Object.hasOwn(game.options ?? {}, name) && game.options?.[name]) || {};
      const value = values?.find((one) => wordFor(one).toLowerCase() === word.toLowerCase());
      if (!values) throw new UsageFailure(`${game.title} has no option ${quote(name)}.`);
      if (value === undefined)
        throw new UsageFailure(`The option ${name} must be one of ${values.map(wordFor).join(", ")}.`);
      return [name, value];
    }),
  );
}

async function gameOfBot(session: ArcadeSession, name: string, id: string | undefined): Promise<BotEntry | undefined> {
  const games = session.games.filter(takesBots);
  if (id === undefined && session.console.canAsk)
    return session.screens.show(
      pickDialog(`Which game does ${name} play?`, games, ({ title }) => ({ label: title }), "", 44),
    );
  const game = games.find((one) => one.id === id);
  if (game) return game;
  throw new UsageFailure(
    `${name} is a bot, so say what it plays: --game ${listedGames(games)
      .map((one) => one.id)
      .join(", ")}.`,
  );
}

async function develop(session: ArcadeSession, path: string, options: DevOptions): Promise<void> {
  const closed = new AbortController();
  const { principal, screens, services } = within(session, closed);
  const files = principal.requireFiles();
  const name = basename(path);
  const read = async (): Promise<Program> => readProgram(await files.open(path), languageOf(path) ?? "javascript");
  const program = await read();
  const { against, seats, bots, seed = freshSeed() } = options;
  let choices: Choices = { seed, seats: seats ?? (bots ? bots + 1 : undefined), bots, against };
  let loader: Loader;
  if (isBot(program, options)) {
    if (bots !== undefined) throw new UsageFailure(`${name} is a bot, and --bots is for a game; use --against.`);
    const support = (await gameOfBot(session, name, options.game))?.bots;
    if (!support) return;
    if (against === ME && support.definition.botsOnly)
      throw new UsageFailure(`Only bots play ${support.definition.title}; its own are ${support.builtIn.join(", ")}.`);
    if (against !== undefined && against !== ME) await openBot(session, support, against);
    choices = { ...choices, options: checkedOptions(support.definition, options) };
    loader = botLoader(session, support, name, against === undefined ? [] : [against]);
  } else {
    if ((options.game ?? against) !== undefined)
      throw new UsageFailure(`${name} is a game, and --game and --against are for a bot; use --bots.`);
    const load = gameLoader(services.sandbox, "dev");
    let checked = false;
    // The first version may not load, so the flags wait for one that does.
    loader = async (version) => {
      const subject = await load(version);
      try {
        if (!checked) bench.choices = { ...bench.choices, options: checkedOptions(subject.game, options) };
      } catch (error) {
        if (version.source === program.source) closed.abort(error);
        throw error;
      }
      checked = true;
      return subject;
    };
  }
  const bench = new Workbench(loader, choices, closed.signal);
  const watcher = { read, saved: (version: Program) => bench.load(version), failed: bench.reject.bind(bench) };
  try {
    await screens.fullScreen(() => {
      markHandled(watchFile(files, path, watcher, closed.signal));
      return screens.show(devScreen(screens, bench, name));
    });
  } finally {
    closed.abort();
  }
}

export function defineDevCommand(program: Command, session: ArcadeSession): void {
  program
    .command("dev")
    .description("play a game or a bot from a file, and load it again at each save")
    .argument("<file>", "a game, or a bot in Python, JavaScript or TypeScript")
    .option("--game <game>", "for a bot: what it plays")
    .option("--against <bot>", `for a bot: a built-in or stored bot, a file, or ${ME} (default: random)`)
    .option("--seats <n>", "how many play", wholeNumber(1, MAX_SEATS))
    .option("--bots <n>", "for a game: how many of the seats its own bots fill", wholeNumber(0, MAX_SEATS))
    .addOption(new Option("--option <name=value>", "one of the game's options; repeatable").argParser(parseSetting))
    .option("--seed <n>", "the same seed gives the same game", parseSeed)
    .action((path: string, options: DevOptions) => develop(session, path, options));
}
