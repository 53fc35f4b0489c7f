// The thread that ends a call whose CPU time is up, by ever harder means.
import { writeSync } from "node:fs";
import { workerData } from "node:worker_threads";
import { HEARTBEAT, OVERRUN } from "../messages.ts";
import { cpuTime } from "./cpu-time.ts";
import { IDLE, LATE, phaseOf, RUNNING, viewWatch } from "./watch.ts";

/** Milliseconds of CPU time after the deadline. */
const KILL_AFTER = 3000;

const { state, deadline } = viewWatch(workerData.shared);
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
  const seen = Atomics.load(state, 0);
  Atomics.wait(state, 0, seen, seen === IDLE ? 1000 : 5);
  const over = cpuTime() - Number(Atomics.load(deadline, 0)) / 1000;
  if (seen === IDLE || Atomics.load(state, 0) !== seen) continue;
  const advance = (): boolean => Atomics.compareExchange(state, 0, seen, seen + 1) === seen;
  if (over > 0 && phaseOf(seen) === RUNNING) advance();
  // On Windows, a process cannot survive the SIGINT that it sends itself.
  if (over > workerData.grace && phaseOf(seen) === LATE && process.platform !== "win32" && advance())
    process.kill(process.pid, "SIGINT");
  if (over > KILL_AFTER) {
    tell(OVERRUN);
    die();
  }
}
