import type { Command } from "commander";
import { arcadeProgram, baseProgram, runProgram } from "../arcade/program.ts";
import { defineMapCommands } from "../games/coinfall/commands.ts";
import { classicCommand } from "../games/snake/classic/command.ts";
import { defineAdminCommands } from "../server/admin.ts";
import { defineServeOptions, type ServeOptions } from "../server/options.ts";
import type { Session } from "../session/session.ts";

export { launch } from "./launch.ts";

/** A remote player's program does not get this. */
function withDatabase(program: Command, { store }: Session): Command {
  return program
    .option("--database <url>", "postgres://USER@HOST/NAME or sqlite:FILE (env: ARCADE_DATABASE)")
    .on("option:database", (url: string) => {
      store.url = url;
    });
}

/** What each installed command does. */
export const COMMANDS = {
  arcade(session, args) {
    // These exist only here, so no remote player's command can reach them.
    const program = withDatabase(arcadeProgram(session), session);
    const serve = program.command("serve").description("host the arcade for SSH and browsers");
    defineServeOptions(serve).action(async (options: ServeOptions) =>
      (await import("../server/serve.ts")).serve(session, options),
    );
    defineAdminCommands(program.command("admin").description("the host's tools"), session);
    return runProgram(program, args);
  },

  snake(session, args) {
    session.forceAscii = args.includes("--ascii");
    const rest = args.flatMap((arg) =>
      arg === "--ascii" ? [] : arg.startsWith("--database=") ? ["--database", arg.slice(arg.indexOf("=") + 1)] : arg,
    );
    const at = rest.indexOf("--database");
    if (at >= 0 && at + 1 < rest.length) [, session.store.url] = rest.splice(at, 2);
    return classicCommand(session, rest);
  },

  game(session, args) {
    const program = withDatabase(baseProgram("game", session), session).description("Coinfall and its maps.");
    defineMapCommands(program, session);
    return runProgram(program, args);
  },

  async F4Server(session, args) {
    const { defineServer } = await import("./f4/server.ts");
    return runProgram(defineServer(baseProgram("F4Server", session), session), args);
  },

  async F4Client(session, args) {
    const { defineClient } = await import("./f4/client.ts");
    return runProgram(defineClient(baseProgram("F4Client", session), session), args);
  },
} satisfies Record<string, (session: Session, args: string[]) => Promise<void>>;
