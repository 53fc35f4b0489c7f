// The thread that ends a call whose CPU time is up, by ever harder means.
import { writeSync } from "node:fs";
import { workerData } from "node:worker_threads";
import { HEARTBEAT, OVERRUN } from "../messages.ts";
import { cpuTime } from "./cpu-time.ts";
import { IDLE, LATE, RUNNING, STOPPING, viewWatch } from "./watch.ts";

/** Milliseconds of CPU time after the deadline. */
const STOP_AFTER = 150;
const KILL_AFTER = 3000;

const { phase, deadline } = viewWatch(workerData);
const die = (): boolean => process.kill(process.pid, "SIGKILL");

function tell(sign: string): void {
  try {
    writeSync(1, sign);
  } catch {
    // The arcade has gone.
    die();
  }
}

for (let nextBeat = 0; ; ) {
  if (performance.now() >= nextBeat) {
    tell(HEARTBEAT);
    nextBeat = performance.now() + 1000;
  }
  Atomics.wait(phase, 0, IDLE, 1000);
  const seen = Atomics.load(phase, 0);
  if (seen === IDLE) continue;
  Atomics.wait(phase, 0, seen, 10);
  if (Atomics.load(phase, 0) === IDLE) continue;
  const over = cpuTime() - Number(Atomics.load(deadline, 0)) / 1000;
  if (over > 0) Atomics.compareExchange(phase, 0, RUNNING, LATE);
  // On Windows, a process cannot survive the SIGINT that it sends itself.
  if (over > STOP_AFTER && process.platform !== "win32" && Atomics.compareExchange(phase, 0, LATE, STOPPING) === LATE)
    process.kill(process.pid, "SIGINT");
  if (over > KILL_AFTER) {
    tell(OVERRUN);
    die();
  }
}
