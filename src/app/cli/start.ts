import { assetPath } from "../../base/assets.ts";
import { startThread } from "../../db/sqlite-thread.ts";
import { loadProgram } from "./program-file.ts";

/** Loads the program only after the database's thread has been started, so that the two get ready side by side. */
export function start(name: string): void {
  const thread = startThread();
  const program = loadProgram(assetPath("program.js")).exports;
  program.keepSpare(thread);
  void program.main(name);
}
