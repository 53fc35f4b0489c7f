import { arcadeProgram, baseProgram, runProgram } from "../arcade/program.ts";
import { defineMapCommands } from "../games/coinfall/commands.ts";
import { classicCommand } from "../games/snake/classic.ts";
import type { Session } from "../session/session.ts";

export { launch } from "./launch.ts";

/** What each installed command does. */
export const COMMANDS = {
  arcade: (session, args) => runProgram(arcadeProgram(session), args),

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
} satisfies Record<string, (session: Session, args: string[]) => Promise<void>>;
