import { Argument, type Command } from "commander";
import { defineMapCommands } from "../../games/coinfall/commands.ts";
import { classicCommand } from "../../games/snake/classic/command.ts";
import type { Session } from "../../session/session.ts";
import { defineAdminCommands } from "../admin.ts";
import { arcadeProgram, baseProgram, runProgram } from "../program.ts";
import { defineServeOptions, type ServeOptions } from "../server/options.ts";
import { formatCompletion, SHELLS, type Shell } from "./completion.ts";

export { keepSpare } from "../../db/sqlite-thread.ts";
export { launch } from "./launch.ts";

/** A remote player's program does not get this. */
function withDatabase(program: Command, { store }: Session): Command {
  return program
    .option("--database <url>", "postgres://USER@HOST/NAME or sqlite:FILE (env: ARCADE_DATABASE)")
    .on("option:database", (url: string) => {
      store.url = url;
    });
}

function gameProgram(session: Session): Command {
  const program = withDatabase(baseProgram("game", session), session).description("Coinfall and its maps.");
  defineMapCommands(program, session);
  return program;
}

async function serverProgram(session: Session): Promise<Command> {
  return (await import("../../games/connect4/local/server.ts")).defineServer(baseProgram("F4Server", session), session);
}

async function clientProgram(session: Session): Promise<Command> {
  return (await import("../../games/connect4/local/client.ts")).defineClient(baseProgram("F4Client", session), session);
}

/** These commands are added only here, so no remote player can reach them. */
function hostProgram(session: Session): Command {
  const program = withDatabase(arcadeProgram(session), session);
  const serve = program.command("serve").description("host the arcade for SSH and browsers");
  defineServeOptions(serve).action(async (options: ServeOptions) =>
    (await import("../server/serve.ts")).serve(session, options),
  );
  defineAdminCommands(program.command("admin").description("the host's tools"), session);
  program
    .command("completion")
    .description("print a script for your shell that completes these commands")
    .addArgument(new Argument("<shell>", "the shell").choices(SHELLS))
    .action(async (shell: Shell) => {
      const others = [gameProgram(session), await serverProgram(session), await clientProgram(session)];
      session.write(formatCompletion(shell, [program, ...others]));
    });
  return program;
}

/** What each installed command does. */
export const COMMANDS = {
  arcade: (session, args) => runProgram(hostProgram(session), args),
  game: (session, args) => runProgram(gameProgram(session), args),
  F4Server: async (session, args) => runProgram(await serverProgram(session), args),
  F4Client: async (session, args) => runProgram(await clientProgram(session), args),

  // Its usage line is fixed to the letter, so commander has no part in it.
  snake(session, args) {
    session.forceAscii = args.includes("--ascii");
    const rest = args.flatMap((arg) =>
      arg === "--ascii" ? [] : arg.startsWith("--database=") ? ["--database", arg.slice(arg.indexOf("=") + 1)] : arg,
    );
    const at = rest.indexOf("--database");
    if (at >= 0 && at + 1 < rest.length) [, session.store.url] = rest.splice(at, 2);
    return classicCommand(session, rest);
  },
} satisfies Record<string, (session: Session, args: string[]) => Promise<void>>;
