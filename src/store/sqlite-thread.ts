import { createRequire } from "node:module";
import { Worker } from "node:worker_threads";

let spare: Worker | undefined;

/** The thread for one connection. It touches no file until it is told which. */
export function takeThread(): Worker {
  const thread = spare ?? new Worker(createRequire(import.meta.url).resolve("#dist/sqlite-worker.cjs"));
  spare = undefined;
  thread.ref();
  return thread;
}

/** Starts a thread ahead of need. It takes as long to start as the rest of the program takes to load. */
export function warmUp(): void {
  spare = takeThread();
  spare.unref();
  spare.on("error", () => {
    spare = undefined;
  });
}
