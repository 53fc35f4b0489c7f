import { Argument, type Command } from "commander";
import { Failure } from "../../base/failure.ts";
import { defineBackupCommands } from "../../features/backups/local/commands.ts";
import type { ArcadeSession } from "../../features/catalog/arcade-session.ts";
import type { ShortCommand } from "../../features/catalog/game-entry.ts";
import { baseProgram, runProgram } from "../../features/commands/command-line.ts";
import { defineOutsideGames, pluginFiles, takenNames } from "../../features/plugins/local/commands.ts";
import { defineAdminCommands, defineOwnerCommands } from "../admin.ts";
import { arrive } from "../arrival.ts";
import { arcadeProgram } from "../program.ts";
import { defineServeOptions, type ServeOptions } from "../server/options.ts";
import { formatCompletion, SHELLS, type Shell } from "./completion.ts";
import { type CommandBody, launch } from "./launch.ts";

export { keepSpare } from "../../db/sqlite-thread.ts";

/** Adds `--database`, which remote players do not get. */
function withDatabase(program: Command, { services }: ArcadeSession): Command {
  return program
    .option("--database <url>", "postgres://USER@HOST/NAME or sqlite:FILE (env: ARCADE_DATABASE)")
    .on("option:database", (url: string) => {
      services.store.url = url;
    });
}

function shortCommands({ games }: ArcadeSession): [string, ShortCommand][] {
  return games.flatMap((game) => Object.entries(game.shortCommands ?? {}));
}

async function shortProgram(session: ArcadeSession, name: string, command: ShortCommand): Promise<Command | undefined> {
  if (!("define" in command)) return undefined;
  const program = withDatabase(baseProgram(name, session), session);
  await command.define(program, session);
  return program;
}

/** These commands are added only here, so no remote player can reach them. */
export function ownerProgram(session: ArcadeSession): Command {
  const program = withDatabase(arcadeProgram(session), session);
  const serve = program.command("serve").description("host the arcade for SSH and browsers");
  defineServeOptions(serve, session.games).action(async (options: ServeOptions) =>
    (await import("../server/serve.ts")).serve(session, options),
  );
  const admin = defineAdminCommands(program, session);
  defineOwnerCommands(admin, session);
  defineBackupCommands(admin, session);
  defineOutsideGames(program, session);
  program
    .command("completion")
    .description("print a script for your shell that completes these commands")
    .addArgument(new Argument("<shell>", "the shell").choices(SHELLS))
    .action(async (shell: Shell) => {
      const others = await Promise.all(
        shortCommands(session).map(([name, command]) => shortProgram(session, name, command)),
      );
      session.console.write(formatCompletion(shell, [program, ...others.filter((other) => other !== undefined)]));
    });
  return program;
}

/** For a command that reads its own arguments: obeys the options that all commands have, and returns the rest. */
function takeCommonOptions({ screens, services }: ArcadeSession, args: readonly string[]): string[] {
  screens.forceAscii = args.includes("--ascii");
  const rest = args.flatMap((arg) =>
    arg === "--ascii" ? [] : arg.startsWith("--database=") ? ["--database", arg.slice(arg.indexOf("=") + 1)] : arg,
  );
  const at = rest.indexOf("--database");
  if (at >= 0 && at + 1 < rest.length) [, services.store.url] = rest.splice(at, 2);
  return rest;
}

/** `arcade`, or one of the games' short commands. */
export function commandNamed(name: string): CommandBody {
  return async (session, args, games) => {
    if (name === "arcade") {
      const files = pluginFiles(args);
      if (files.length > 0) {
        const { loadPlugins } = await import("../../features/plugins/local/loader.ts");
        games.push(...(await loadPlugins(session, files, takenNames(ownerProgram(session), games))));
      }
      // The menu need not wait for the whole tree of commands to be built.
      return args.length === 0 ? arrive(session) : runProgram(ownerProgram(session), args);
    }
    const [, command] = shortCommands(session).find(([known]) => known === name) ?? [];
    if (!command) throw new Failure(`No game of this arcade has the command ${name}.`);
    if ("run" in command) return command.run(session, takeCommonOptions(session, args));
    const program = await shortProgram(session, name, command);
    if (program) await runProgram(program, args);
  };
}

export function main(name: string): Promise<never> {
  return launch(commandNamed(name));
}
