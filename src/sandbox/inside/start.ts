import { existsSync, readdirSync, writeFileSync } from "node:fs";
import { setPriority } from "node:os";

const THREADS = "/proc/self/task";
/** Any nicer, and a session would starve beside every other program of the machine. */
const NICEST_SESSION = 5;

/** What every process of the sandbox does first. Its one argument is its niceness. */
export function startProcess(): void {
  process.on("disconnect", () => process.kill(process.pid, "SIGKILL"));
  const niceness = Number(process.argv[2]);
  try {
    // Linux may share its time between sessions first, and this process has a session of its own.
    writeFileSync("/proc/self/autogroup", String(Math.min(niceness, NICEST_SESSION)), { flag: "r+" });
  } catch {
    // This system does not, or allows no change just now.
  }
  // On Linux each thread has its own priority, and V8's compilers have started already.
  for (const thread of existsSync(THREADS) ? readdirSync(THREADS) : [0]) {
    try {
      setPriority(Number(thread), niceness);
    } catch {
      // The priority that it has inherited is lower still.
    }
  }
}
