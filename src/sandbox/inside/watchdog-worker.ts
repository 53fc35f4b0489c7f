// The thread that ends a call whose CPU time is up, by ever harder means.
import { writeSync } from "node:fs";
import { runInNewContext } from "node:vm";
import { workerData } from "node:worker_threads";
import { HEARTBEAT, OVERRUN } from "../messages.ts";
import { cpuTime } from "./cpu-time.ts";
import { IDLE, LATE, phaseOf, RUNNING, viewWatch } from "./watch.ts";

/** Milliseconds of CPU time after the deadline. */
const KILL_AFTER = 3000;

const { state, calls, deadline } = viewWatch(workerData.shared);
const nap = new Int32Array(new SharedArrayBuffer(4));
const die = (): boolean => process.kill(process.pid, "SIGKILL");

function tell(sign: string): void {
  try {
    writeSync(1, sign);
  } catch {
    // The arcade has gone.
    die();
  }
}

let nextBeat = 0;
let lastCall = 0;

function look(): void {
  if (performance.now() >= nextBeat) {
    tell(HEARTBEAT);
    nextBeat = performance.now() + 1000;
  }
  // Being woken for each of a thousand calls a second would cost more than the calls, so that happens only after a rest.
  const call = Atomics.load(calls, 0);
  if (call === lastCall && Atomics.load(state, 0) === IDLE) Atomics.wait(calls, 0, call, 1000);
  lastCall = call;
  Atomics.wait(nap, 0, 0, 5);
  const seen = Atomics.load(state, 0);
  const over = cpuTime() - Number(Atomics.load(deadline, 0)) / 1000;
  if (seen === IDLE || Atomics.load(state, 0) !== seen) return;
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

// Node starts a thread for each script that a signal can end, unless another is running. So this one runs for ever.
// The signal goes to the script that began last, which must be the call's.
while (Atomics.load(state, 0) !== IDLE) look();
try {
  runInNewContext("for (;;) look()", { look }, { breakOnSigint: true });
} finally {
  die();
}
