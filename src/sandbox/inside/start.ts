import { existsSync, readdirSync } from "node:fs";
import { setPriority } from "node:os";

const THREADS = "/proc/self/task";

/** What every process of the sandbox does first. Its one argument is its niceness. */
export function startProcess(): void {
  process.on("disconnect", () => process.kill(process.pid, "SIGKILL"));
  // On Linux each thread has its own priority, and V8's compilers have started already.
  for (const thread of existsSync(THREADS) ? readdirSync(THREADS) : [0]) {
    try {
      setPriority(Number(thread), Number(process.argv[2]));
    } catch {
      // The priority that it has inherited is lower still.
    }
  }
}
