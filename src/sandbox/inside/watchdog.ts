import { createContext, Script } from "node:vm";
import { Worker } from "node:worker_threads";
import { assetPath } from "../../base/assets.ts";
import { cpuTime } from "./cpu-time.ts";
import { IDLE, RUNNING, STOPPING, viewWatch, WATCH_SIZE } from "./watch.ts";

/** Bounds the CPU time of work on this thread. `node:vm` is no boundary here: it only lets a signal end the work. */
export class Watchdog {
  readonly #shared = new SharedArrayBuffer(WATCH_SIZE);
  readonly #watch = viewWatch(this.#shared);
  readonly #script = new Script("work()");
  readonly #context = createContext({});

  constructor() {
    new Worker(assetPath("watchdog-worker.cjs"), { workerData: this.#shared });
  }

  get isLate(): boolean {
    return Atomics.load(this.#watch.phase, 0) > RUNNING;
  }

  /** Throws if the work goes on for long after `isLate`. None of its `catch` or `finally` blocks run then. */
  run(cpuLimit: number, work: () => void): void {
    const { phase, deadline } = this.#watch;
    this.#context.work = () => {
      Atomics.store(deadline, 0, BigInt(Math.ceil((cpuTime() + cpuLimit) * 1000)));
      Atomics.store(phase, 0, RUNNING);
      Atomics.notify(phase, 0);
      try {
        work();
      } finally {
        // A signal that is on its way would end the process if it came after the script.
        if (Atomics.exchange(phase, 0, IDLE) === STOPPING) Atomics.wait(phase, 0, IDLE);
      }
    };
    try {
      this.#script.runInContext(this.#context, { breakOnSigint: true, displayErrors: false });
    } finally {
      Atomics.store(phase, 0, IDLE);
      this.#context.work = undefined;
    }
  }
}
