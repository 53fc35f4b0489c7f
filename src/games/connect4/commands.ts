import { type Command, Option } from "commander";
import { encodingOption } from "../../play/encoding-option.ts";
import type { Game } from "../../play/game.ts";
import { wholeNumber } from "../../play/options.ts";
import { defineTableCommand } from "../../play/table-command.ts";
import { topRatings } from "../../services/ratings.ts";
import type { Session } from "../../session/session.ts";
import { LEAST_SIDE, MOST_SIDE, STANDARD } from "./board.ts";
import { finishedMatches, historyEntry, resultFor } from "./history.ts";
import { type Choices, connect4Lobby, playWith } from "./lobby.ts";
import { joinByCode } from "./play.ts";
import { setupOf } from "./record.ts";
import { solveLines } from "./solve.ts";
import { LEVELS, type Level } from "./solver/levels.ts";

export const parseSide = wholeNumber(LEAST_SIDE, MOST_SIDE);

export function levelOption(): Option {
  return new Option("--level <level>", "how well the computer plays").choices(LEVELS).default("medium");
}

export function defineConnect4Commands(command: Command, session: Session, game: Game): void {
  const choices = (): Choices => command.opts<Choices>();
  const listing = (name: string, description: string): Command =>
    command.command(name).description(description).option("--limit <n>", "how many", wholeNumber(1, 1000), 20);
  command
    .option("--rows <n>", "the board's height", parseSide, STANDARD.rows)
    .option("--columns <n>", "the board's width", parseSide, STANDARD.columns)
    .option(
      "--clock <seconds>",
      "the time for each move; 0 for no limit (default: 60 online, else 0)",
      wholeNumber(0, 600),
    )
    .action(() => connect4Lobby(session, game, choices()));
  command
    .command("computer")
    .description("play the computer")
    .addOption(levelOption())
    .action(({ level }: { level: Level }) => playWith(session, choices(), level));
  command
    .command("quick")
    .description("play whoever comes")
    .action(() => playWith(session, choices(), "quick"));
  command
    .command("private")
    .description("start a match that is joined by a code or link")
    .action(() => playWith(session, choices(), "private"));
  command
    .command("join")
    .description("join or watch a private match")
    .argument("<code>", "the code that its maker sees")
    .action((code: string) => joinByCode(session, code));
  defineTableCommand(listing("ratings", "list the best players"), session, {
    items: ({ limit }: { limit: number }) => topRatings(session.store, limit),
    columns: {
      RANK: ({ rank }) => rank,
      NAME: ({ name }) => name,
      RATING: ({ rating }) => rating,
      WINS: ({ wins }) => wins,
      DRAWS: ({ draws }) => draws,
      LOSSES: ({ losses }) => losses,
    },
    empty: "No rated matches yet.",
  });
  defineTableCommand(listing("history", "list your finished matches, newest first"), session, {
    items: ({ limit }: { limit: number }) => finishedMatches(session, limit),
    toJson: historyEntry,
    columns: {
      DATE: (row) => new Date(row.changed_at).toISOString().slice(0, 10),
      FIRST: (row) => setupOf(row).names[0],
      SECOND: (row) => setupOf(row).names[1],
      RESULT: (row) => resultFor(row, session.playerId),
      REPLAY: (row) => row.replay_id ?? 0,
    },
    empty: "No matches yet.",
  });
  command
    .command("solve")
    .description("read positions such as 4453 from standard input, one a line, and print their exact scores")
    .option("--no-book", "do not use the opening book")
    .addOption(encodingOption())
    .action(({ book, encoding }: { book: boolean; encoding?: string }) =>
      solveLines(session, choices(), book, encoding),
    );
}
