// A sandbox's process. Its one argument is its niceness.
import { existsSync, readdirSync } from "node:fs";
import { setPriority } from "node:os";
import type { Reply, Request } from "../messages.ts";
import { Bots } from "./bots.ts";
import { Watchdog } from "./watchdog.ts";

// On Linux each thread has its own priority, and V8's compilers have started already.
const THREADS = "/proc/self/task";
for (const thread of existsSync(THREADS) ? readdirSync(THREADS) : [0]) {
  try {
    setPriority(Number(thread), Number(process.argv[2]));
  } catch {
    // The priority that it has inherited is lower still.
  }
}

const bots = new Bots(new Watchdog());

process.on("disconnect", () => process.kill(process.pid, "SIGKILL"));
process.on("message", (request: Request) => {
  if ("close" in request) return bots.close(request.close);
  const reply: Reply = bots.call(request);
  process.send?.(reply);
});
