import { arcadeProgram, baseProgram, runProgram } from "../arcade/program.ts";
import { defineMapCommands } from "../games/coinfall/commands.ts";
import { classicCommand } from "../games/snake/classic/command.ts";
import { defineAdminCommands } from "../server/admin.ts";
import { defineServeOptions, type ServeOptions } from "../server/options.ts";
import type { Session } from "../session/session.ts";

export { launch } from "./launch.ts";

/** What each installed command does. */
export const COMMANDS = {
  arcade(session, args) {
    // These exist only here, so no remote player's command can reach them.
    const program = arcadeProgram(session);
    const serve = program.command("serve").description("host the arcade for SSH and browsers");
    defineServeOptions(serve).action(async (options: ServeOptions) =>
      (await import("../server/serve.ts")).serve(session, options),
    );
    defineAdminCommands(program.command("admin").description("the host's tools"), session);
    return runProgram(program, args);
  },

  snake(session, args) {
    session.forceAscii = args.includes("--ascii");
    return classicCommand(
      session,
      args.filter((arg) => arg !== "--ascii"),
    );
  },

  game(session, args) {
    const program = baseProgram("game", session).description("Coinfall and its maps.");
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
