import { assetPath } from "../../base/assets.ts";
import { startThread } from "../../db/sqlite-thread.ts";
import { loadProgram } from "./program-file.ts";

/** Starts the database thread before loading the program, so that both start up in parallel. */
export function start(name: string): void {
  const thread = startThread();
  const program = loadProgram(assetPath("program.js")).exports;
  program.keepSpare(thread);
  void program.main(name);
}
