import { Worker } from "node:worker_threads";
import { assetPath } from "../base/assets.ts";

let spare: Worker | undefined;

/** Starts the thread for one connection. It opens no file until its first request. */
export function startThread(): Worker {
  return new Worker(assetPath("sqlite-worker.cjs"));
}

/** Keeps a thread that was started early, since starting a thread takes as long as loading the rest of the program. */
export function keepSpare(thread: Worker): void {
  spare = thread;
  thread.unref();
  thread.on("error", () => {
    spare = undefined;
  });
}

export function takeThread(): Worker {
  const thread = spare ?? startThread();
  spare = undefined;
  thread.ref();
  return thread;
}
