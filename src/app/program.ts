import type { Command } from "commander";
import { defineAccountCommands } from "./account.ts";
import type { ArcadeSession } from "./arcade.ts";
import { arrive } from "./arrival.ts";
import { defineBotCommands } from "./bots/commands.ts";
import { keepToOpen } from "./closed-games.ts";
import { baseProgram } from "./command-line.ts";
import { defineEventCommands } from "./events/commands.ts";
import { rememberPlay } from "./last-played.ts";
import { defineOwnDataCommands } from "./own-data.ts";
import { defineProfileCommand } from "./people/profile-command.ts";
import { defineReplayCommand } from "./replays.ts";
import { defineReportCommand } from "./reporting.ts";
import { defineScoresCommand } from "./scores-command.ts";

/** The commands that every player has, locally and over SSH. */
export function arcadeProgram(session: ArcadeSession): Command {
  const program = baseProgram("arcade", session)
    .description("A terminal arcade. Without a command, it opens the menu.")
    .helpCommand("help [command]", "print the help of a command")
    .action(() => arrive(session));
  for (const game of session.games) {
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
  defineBotCommands(program, session);
  defineScoresCommand(program, session);
  defineProfileCommand(program, session);
  defineReplayCommand(program, session);
  defineAccountCommands(program, session);
  if (!session.principal.limited) return program;
  defineReportCommand(program, session);
  defineOwnDataCommands(program, session);
  return program;
}
