import type { Command } from "commander";
import { UsageFailure } from "../../base/failure.ts";
import { encodingOf, encodingOption, parseSeed, wholeNumber } from "../../features/commands/options.ts";
import { defineMapLibraryCommands } from "../../features/maps/map-library.ts";
import { defineRatingsCommand } from "../../features/matches/commands.ts";
import { joinRoom, playPrivate, playPublic } from "../../features/matches/rooms.ts";
import { playRounds, printScore } from "../../features/solo/play.ts";
import type { Session } from "../../session/session.ts";
import { arenaGame, MAX_SECONDS } from "./arena/definition.ts";
import type { BotOptions } from "./bots/bot.ts";
import { botArena, defineBotCommands, parseGames, watchBot } from "./bots/commands.ts";
import { chooseRound, refuseSoloOptions, soloOptions } from "./choice.ts";
import { classicGame } from "./classic/definition.ts";
import { dailyRound } from "./levels/campaign.ts";
import { playCampaign } from "./levels/campaign-screen.ts";
import { levelGame } from "./levels/definition.ts";
import { LEVELS } from "./levels/map-type.ts";

interface ArenaOptions {
  readonly two?: boolean;
  readonly watch?: boolean;
  readonly private?: boolean;
  readonly seconds?: number;
}

function playersOf({ two, watch }: ArenaOptions): number {
  if (two && watch) throw new UsageFailure("Give either --two or --watch.");
  return watch ? 0 : two ? 2 : 1;
}

function defineArenaCommands(command: Command, session: Session): void {
  const seating = (name: string, description: string): Command =>
    command
      .command(name)
      .description(description)
      .option("--two", "two players at this keyboard")
      .option("--watch", "only watch");
  seating("arena", "play against others and bots")
    .option("--private", "open a waiting room that is joined by a code or link")
    .option(
      "--seconds <n>",
      "open a room of your own that starts at once, with rounds of this length",
      wholeNumber(1, MAX_SECONDS),
    )
    .option("--games <n>", "with --bot: play this many rounds without a screen", parseGames)
    .option("--json", "print their results as JSON")
    .action((_options, arena: Command) => {
      refuseSoloOptions(arena);
      const options = arena.optsWithGlobals<ArenaOptions & BotOptions>();
      const { seconds, bot, games, json } = options;
      if (bot || games || json) return botArena(session, options);
      if (seconds !== undefined) return playPrivate(session, arenaGame, playersOf(options), { seconds });
      return (options.private ? playPrivate : playPublic)(session, arenaGame, playersOf(options));
    });
  seating("join", "join a private arena")
    .argument("<code>", "the code at the top of its screen")
    .action((code: string, options: ArenaOptions) => joinRoom(session, arenaGame, code, playersOf(options)));
  defineRatingsCommand(command, session, arenaGame);
}

export function defineSnakeCommands(command: Command, session: Session): void {
  for (const option of soloOptions()) command.addOption(option);
  command.option("--seed <n>", "the same seed gives the same food", parseSeed).action(async (options: BotOptions) => {
    if (options.bot) return watchBot(session, options);
    const choice = await chooseRound(session, options);
    printScore(
      session,
      await ("classic" in choice
        ? playRounds(session, classicGame, choice.classic)
        : playRounds(session, levelGame, choice.level)),
    );
  });
  command
    .command("campaign")
    .description("play the levels in order; progress is kept")
    .action(() => playCampaign(session));
  command
    .command("daily")
    .description("play today's challenge")
    .action(async () => printScore(session, await playRounds(session, levelGame, dailyRound)));
  defineArenaCommands(command, session);
  defineBotCommands(command, session);
  defineMapLibraryCommands(command.command("level").description("store and list levels"), session, LEVELS);
  // A trace can ask for any amount of work, so only the host may bring one.
  if (!session.principal.files) return;
  command
    .command("check")
    .description("play recorded games without a screen, and compare how they end")
    .argument("<file>", "a JSON file of traces, or - for standard input")
    .argument("[range]", "only this trace (7), or these (5-12)")
    .option("--verbose", "print the board after every step")
    .option("--board <string>", "the board of the traces that name none")
    .addOption(encodingOption())
    .action(async (file: string, range: string | undefined, _options, check: Command) => {
      const { verbose = false, board } = check.optsWithGlobals<{ verbose?: boolean; board?: string }>();
      const { checkCommand } = await import("./classic/check.ts");
      await checkCommand(session, file, range, { verbose, board, encoding: encodingOf(check) });
    });
}
