import { createContext, Script } from "node:vm";
import { Worker } from "node:worker_threads";
import { assetPath } from "../../base/assets.ts";
import { cpuTime } from "./cpu-time.ts";
import { IDLE, NEXT_CALL, phaseOf, RUNNING, STOPPING, viewWatch, WATCH_SIZE } from "./watch.ts";

/** Bounds the CPU time of work on this thread. `node:vm` is no boundary here: it only lets a signal end the work. */
export class Watchdog {
  readonly #shared = new SharedArrayBuffer(WATCH_SIZE);
  readonly #watch = viewWatch(this.#shared);
  readonly #script = new Script("work()");
  readonly #context = createContext({});
  #call = 0;

  /** `grace` is the CPU time after the deadline in which the interpreter can still stop by itself. */
  constructor(grace = 150) {
    new Worker(assetPath("watchdog-worker.cjs"), { workerData: { shared: this.#shared, grace } });
  }

  get isLate(): boolean {
    return phaseOf(Atomics.load(this.#watch.state, 0)) > RUNNING;
  }

  /** `end` is a `cpuTime`. Throws if the work goes on for long after it. None of its `catch` or `finally` blocks run then. */
  run(end: number, work: () => void): void {
    const { state, calls, deadline } = this.#watch;
    Atomics.store(deadline, 0, BigInt(Math.ceil(end * 1000)));
    this.#call = (this.#call + NEXT_CALL) | 0;
    this.#context.work = () => {
      Atomics.store(state, 0, this.#call + RUNNING);
      Atomics.store(calls, 0, this.#call);
      Atomics.notify(calls, 0);
      try {
        work();
      } finally {
        // A signal that is on its way would end the process if it came after the script.
        if (phaseOf(Atomics.exchange(state, 0, IDLE)) === STOPPING) Atomics.wait(state, 0, IDLE);
      }
    };
    try {
      this.#script.runInContext(this.#context, { breakOnSigint: true, displayErrors: false });
    } catch (error) {
      // The error may belong to the script's context, where it is no instance of our `Error`.
      const wasSignalled = (error as { code?: string }).code === "ERR_SCRIPT_EXECUTION_INTERRUPTED";
      // Before the deadline, the signal came from outside and is not the bot's fault.
      if (wasSignalled && cpuTime() < end) process.kill(process.pid, "SIGKILL");
      throw error;
    } finally {
      Atomics.store(state, 0, IDLE);
      this.#context.work = undefined;
    }
  }
}
