import { warmUp } from "../store/sqlite-thread.ts";
import type { COMMANDS } from "./commands.ts";

/** Loads the program only after the database's thread has been started, so that the two get ready side by side. */
export async function start(name: keyof typeof COMMANDS): Promise<never> {
  warmUp();
  const program = await import("./commands.ts");
  return program.launch(program.COMMANDS[name]);
}
