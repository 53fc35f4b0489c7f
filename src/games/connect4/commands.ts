import { type Command, Option } from "commander";
import type { ArcadeSession } from "../../features/catalog/arcade-session.ts";
import { encodingOption, wholeNumber } from "../../features/commands/options.ts";
import type { LobbyHeading } from "../../features/lobby/lobby.ts";
import { defineComputerCommand, defineDuelCommands } from "../../features/matches/commands.ts";
import type { Choices } from "../../features/matches/duel-lobby.ts";
import type { BoardSize } from "./board.ts";
import { LEAST_SIDE, MOST_SIDE } from "./board.ts";
import { connect4Game, sizeOf } from "./definition.ts";
import { connect4Lobby } from "./lobby.ts";
import { playPuzzle } from "./puzzle/play.ts";
import { solveLines } from "./solve.ts";
import { LEVELS, type Level, levelOn } from "./solver/levels.ts";

export const parseSide = wholeNumber(LEAST_SIDE, MOST_SIDE);

export function levelOption(): Option {
  return new Option("--level <level>", "how well the computer plays").choices(LEVELS).default("medium");
}

export function defineConnect4Commands(command: Command, session: ArcadeSession, heading: LobbyHeading): void {
  const choices = (): BoardSize => sizeOf(command.opts());
  command.action((chosen: Choices) => connect4Lobby(session, heading, chosen));
  defineComputerCommand(command, session, connect4Game, (terms, level) => levelOn(sizeOf(terms), level as Level));
  command
    .command("puzzle")
    .description("find today's forced win")
    .action(() => playPuzzle(session));
  defineDuelCommands(command, session, connect4Game);
  command
    .command("review")
    .description("say what each move of a game did to its outcome under perfect play")
    .argument("<moves>", "the columns played, such as 4453")
    .option("--json", "print JSON")
    .action(async (moves: string, { json }: { json?: boolean }) =>
      (await import("./bots/review.ts")).reviewCommand(session, choices(), moves, json),
    );
  command
    .command("bot")
    .description("measure a bot against each level or another bot, and find its mistakes")
    .requiredOption(
      "--bot <name|url>",
      "a player's bot, a file, or an address such as http://localhost:8000; a second is its opponent",
      (bot, bots: string[] = []) => [...bots, bot],
    )
    .option("--games <n>", "against each opponent; it moves first in every other one", wholeNumber(1, 10_000), 2)
    .option("--timeout <ms>", "its time to answer", wholeNumber(1, 600_000))
    .option("--json", "print JSON")
    .action(async (options) => (await import("./bots/measure.ts")).measureBot(session, choices(), options));
  command
    .command("solve")
    .description("read positions such as 4453 from standard input, one a line, and print their exact scores")
    .option("--no-book", "do not use the opening book")
    .addOption(encodingOption())
    .action(({ book, encoding }: { book: boolean; encoding?: string }) =>
      solveLines(session, choices(), book, encoding),
    );
}
