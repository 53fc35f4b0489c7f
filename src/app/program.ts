import type { Command } from "commander";
import { defineAccountCommands } from "../features/accounts/commands.ts";
import { defineOwnDataCommands } from "../features/accounts/my-data.ts";
import { defineAssignmentCommands } from "../features/assignments/commands.ts";
import { defineBotCommands } from "../features/bots/commands.ts";
import type { ArcadeSession } from "../features/catalog/arcade-session.ts";
import { keepToOpen } from "../features/catalog/closed-games.ts";
import { baseProgram } from "../features/commands/command-line.ts";
import { defineDevCommand } from "../features/dev/command.ts";
import { defineCreateGameCommand } from "../features/dev/create-game.ts";
import { defineEventCommands } from "../features/events/commands.ts";
import { defineGamesCommands } from "../features/gallery/commands.ts";
import { defineLadderCommand } from "../features/ladder/command.ts";
import { rememberPlay } from "../features/lobby/last-played.ts";
import { defineReportCommand } from "../features/moderation/report-command.ts";
import { defineProfileCommand } from "../features/profiles/command.ts";
import { defineReplayCommand } from "../features/replays/commands.ts";
import { defineScoresCommand } from "../features/scores/command.ts";
import { arrive } from "./arrival.ts";

/** The commands that every player has, locally and over SSH. */
export function arcadeProgram(session: ArcadeSession, words: readonly string[] = []): Command {
  const program = baseProgram("arcade", session)
    .description("A terminal arcade. Without a command, it opens the menu.")
    .action(() => arrive(session));
  program.commandsGroup("Play:");
  // There may be hundreds of handed-in games, so one is only a command once it is named.
  for (const game of session.games.filter(({ id, handedIn }) => !handedIn || words.includes(id))) {
    const command = program.command(game.id).description(game.tagline);
    game.define(
      command.hook("preAction", () => {
        keepToOpen(session, game, session.end, session.signal);
        rememberPlay(session, game);
        session.location.enter({ route: { game: game.id } }, session.signal);
      }),
      session,
    );
  }
  defineEventCommands(program, session);
  program.commandsGroup("Make a bot or a game:");
  defineBotCommands(program, session);
  defineLadderCommand(program, session);
  defineAssignmentCommands(program, session);
  defineCreateGameCommand(program, session);
  if (!session.principal.limited) defineDevCommand(program, session);
  defineGamesCommands(program, session);
  program.commandsGroup("Results and your account:");
  defineScoresCommand(program, session);
  defineProfileCommand(program, session);
  defineReplayCommand(program, session);
  defineAccountCommands(program, session);
  if (session.principal.limited) {
    defineReportCommand(program, session);
    defineOwnDataCommands(program, session);
  }
  return program.commandsGroup("More:").helpCommand("help [command]", "print the help of a command");
}
