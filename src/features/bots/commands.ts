import { type Command, InvalidArgumentError, Option } from "commander";
import { readExample } from "../../base/assets.ts";
import { listUpTo } from "../../base/listing.ts";
import { quote } from "../../base/text.ts";
import { MAX_SEED } from "../../game/random.ts";
import type { Language } from "../../sandbox/sandbox.ts";
import { openInput } from "../../session/session.ts";
import { requestCode } from "../accounts/store/personal-codes.ts";
import { handInFor } from "../assignments/hand-in.ts";
import type { ArcadeSession } from "../catalog/arcade-session.ts";
import { keepToOpen, openGames } from "../catalog/closed-games.ts";
import { listedGames } from "../catalog/game-entry.ts";
import { languageOption, readProgram, requireLanguage } from "../code/program-file.ts";
import { encodingOption, wholeNumber } from "../commands/options.ts";
import { defineLimitedCommand } from "../commands/table-command.ts";
import { addEntrants } from "../events/store/entrants.ts";
import { checkEvent, enterBot } from "./enter-command.ts";
import type { BotEntry } from "./hand-in.ts";
import { takesBots } from "./hand-in.ts";
import type { PlayOptions } from "./play-command.ts";
import { defineRecordCommands } from "./record-commands.ts";
import { removeAs } from "./removal.ts";
import { defineShowCommand } from "./show-command.ts";
import { enterLine, remoteWord, sshLine } from "./ssh-lines.ts";
import { findBot, listBots } from "./store/records.ts";

interface SubmitOptions {
  readonly name: string;
  readonly game: string;
  readonly language?: Language;
  readonly encoding?: string;
  readonly event?: string;
  readonly assignment?: string;
  readonly json?: boolean;
}

async function submit(session: ArcadeSession, file: string, game: BotEntry, options: SubmitOptions): Promise<void> {
  const { console, principal, services } = session;
  const { event, assignment, encoding } = options;
  const language = requireLanguage(file, options.language);
  if (event !== undefined) await checkEvent(session, event, game);
  const program = await readProgram({ ...(await openInput(session, file)), encoding }, language);
  const bot = await handInFor(session, game, options.name, program, assignment);
  const { name, revision } = bot;
  const player = await principal.player();
  const code = player.guest ? (await requestCode(services.store, player.id)).code : undefined;
  if (code)
    console.printError(
      `You have no SSH key, so the personal code ${code} is what makes this bot yours. Keep it secret, and next time come with:\n  ${sshLine(services, "", code)}`,
    );
  if (event !== undefined)
    await addEntrants(services.store, event, [{ id: player.id, botId: bot.id, shownName: name }]);
  if (options.json) return console.printJson({ name, revision });
  const arcade = principal.limited ? sshLine(services, "", code) : "arcade";
  console.print(
    [
      `Revision ${revision} of ${name} is on the ladder of ${game.title}${event === undefined ? "" : `, and in ${quote(event)}`}.`,
      `Its place:  ${arcade} ladder ${game.id}`,
      `Its games:  ${arcade} bot games ${remoteWord(name)}`,
      ...(assignment === undefined
        ? []
        : [
            `It is handed in for ${quote(assignment)}, and plays the practice games now.`,
            `Its goals:  ${arcade} assignment list`,
          ]),
    ].join("\n"),
  );
}

export function defineBotCommands(program: Command, session: ArcadeSession): void {
  const { console, principal, services } = session;
  const games = session.games.filter(takesBots);
  const ids = listedGames(games).map(({ id }) => id);
  // The help lists no handed-in game, but each is allowed.
  const checkGame = (given: string): string => {
    if (games.some(({ id }) => id === given)) return given;
    throw new InvalidArgumentError(`Allowed choices are ${ids.join(", ")}.`);
  };
  const gameOption = (): Option =>
    new Option("--game <game>", "what it plays").choices(ids).argParser(checkGame).makeOptionMandatory();
  const gameOf = (wanted: string): BotEntry => games.find(({ id }) => id === wanted) as BotEntry;
  const bot = program.command("bot").description("write a bot, hand it in, and see how it plays");
  bot
    .command("starter")
    .description("print a small whole bot to start from")
    .addOption(gameOption())
    .addOption(
      new Option(
        "--language <language>",
        'a file to hand in; without it, a server to save as bot.mjs and start with "node bot.mjs"',
      ).choices(["python", "javascript"]),
    )
    .action(({ game, language }: { game: string; language?: "python" | "javascript" }) =>
      console.write(readExample(gameOf(game).bots.starters[language ?? "server"])),
    );
  bot
    .command("submit")
    .description("hand in a bot as one file, which the arcade then runs")
    .argument("<file>", "Python, JavaScript or TypeScript; - for standard input")
    .requiredOption("--name <name>", "its name; one that you have used makes the next revision")
    .addOption(gameOption())
    .addOption(languageOption())
    .addOption(encodingOption())
    .option("--assignment <name>", "the homework that it is for")
    .option("--event <event>", "a contest for it to join")
    .option("--json", "print JSON")
    .action((file: string, options: SubmitOptions) => submit(session, file, gameOf(options.game), options));
  bot
    .command("play")
    .description("let bots play a series, in which the seats take turns")
    .addOption(gameOption())
    .requiredOption("--bot <bot...>", "a built-in bot or a player's; on your own machine also a file or an address")
    .option("--games <n>", "how many", wholeNumber(1, 1_000_000), 10)
    .option("--seed <n>", "the same seed gives the same games", wholeNumber(0, MAX_SEED), 1)
    .option("--timeout <ms>", "a bot's time for a move", wholeNumber(1, 600_000))
    .option("--json", "print JSON")
    .action(async (options: PlayOptions & { game: string }) => {
      const game = gameOf(options.game);
      keepToOpen(session, game, session.end, session.signal);
      await (await import("./play-command.ts")).playBots(session, game.bots, options);
    });
  defineShowCommand(bot, session);
  defineRecordCommands(bot, session);
  bot
    .command("enter")
    .description("let the arcade reach a bot on your own machine through this ssh connection, and show its results")
    .argument("<name>", "its name, which stays yours")
    .addOption(gameOption())
    .option("--event <event>", "a contest for it to join")
    .addHelpText(
      "after",
      () => `\nWith your bot on port 8000:\n  ${enterLine(services, { name: "NAME", game: "GAME" })}`,
    )
    .action((name: string, { game, event }: { game: string; event?: string }) =>
      enterBot(session, name, gameOf(game), event),
    );
  const list = bot.command("list").description("list players' bots: yours, then those that are online, then the rest");
  defineLimitedCommand(list, console, {
    limit: { usual: 100, most: 1000 },
    list(limit) {
      const open = openGames(session).map(({ id }) => id);
      return listUpTo(limit, (count) => listBots(services.store, open, principal.id, count));
    },
    toJson: ({ name, owner, game, online, revision }) => ({
      name,
      owner,
      game,
      online,
      revision: revision || undefined,
    }),
    columns: {
      NAME: ({ name }) => name,
      OWNER: ({ owner }) => owner,
      GAME: ({ game }) => game,
      STATUS: ({ online, revision }) => (revision > 0 ? `revision ${revision}` : online ? "online" : "offline"),
    },
    empty: "No bots have been entered.",
  });
  bot
    .command("remove")
    .description("give up one of your bots, its name and its code; its results stay. A moderator can remove any")
    .argument("<name>", "the bot")
    .action(async (name: string) => {
      const found = await findBot(services.store, name);
      await removeAs(session, found);
      console.print(`Removed ${quote(found.name)}.`);
    });
}
