import { existsSync, openSync, readSync } from "node:fs";

/** Linux tells one thread's time here. Elsewhere there is only the process's, which includes V8's compilers. */
const STATISTICS = `/proc/self/task/${process.pid}/schedstat`;
const file = existsSync(STATISTICS) ? openSync(STATISTICS, "r") : undefined;
const text = Buffer.alloc(80);

/** The CPU time of the thread that runs the bots, in milliseconds. Any thread may ask. */
export function cpuTime(): number {
  // This also makes Linux bring its statistics up to date.
  const { user, system } = process.cpuUsage();
  const nanoseconds = file && Number.parseInt(text.toString("latin1", 0, readSync(file, text, 0, text.length, 0)), 10);
  return nanoseconds ? nanoseconds / 1e6 : (user + system) / 1000;
}
