import { availableParallelism } from "node:os";
import type { Piscina } from "piscina";
import { cancellable, onAbort, until } from "../base/abort.ts";
import { assetPath } from "../base/assets.ts";

const IDLE_TIME = 60_000;

export const CORES = availableParallelism();

type Jobs = Record<string, (job: never) => unknown>;

/** Threads that run the exports of one built module, in the order of asking. They start when needed, and end when idle. */
export class Pool<Module extends Jobs> {
  #threads: Promise<Piscina> | undefined;
  #busy = 0;
  /** The line is ours, because piscina can only give a job up by ending its thread. */
  readonly #waiting = new Set<() => void>();

  constructor(
    readonly script: string,
    readonly size: number,
  ) {}

  /** A job that is given up leaves the line. One that has begun runs on, so that its thread keeps what it has learnt. */
  async run<Name extends keyof Module & string>(
    name: Name,
    job: Parameters<Module[Name]>[0],
    signal: AbortSignal,
  ): Promise<ReturnType<Module[Name]>> {
    await this.#takeTurn(signal);
    this.#threads ??= this.#start();
    const result = this.#threads.then((threads) => threads.run(job, { name }));
    return until(
      result.finally(() => this.#passTurn()),
      signal,
    );
  }

  #takeTurn(signal: AbortSignal): Promise<void> {
    return cancellable<void>(signal, (begin, _fail, settled) => {
      if (this.#busy < this.size) {
        this.#busy++;
        return begin();
      }
      this.#waiting.add(begin);
      onAbort(settled, () => this.#waiting.delete(begin));
    });
  }

  #passTurn(): void {
    const [next] = this.#waiting;
    if (next) next();
    else this.#busy--;
  }

  async #start(): Promise<Piscina> {
    const { Piscina } = await import("piscina");
    return new Piscina({
      filename: assetPath(this.script),
      minThreads: 0,
      maxThreads: this.size,
      idleTimeout: IDLE_TIME,
      recordTiming: false,
      // The games' own thread comes first.
      niceIncrement: 10,
    });
  }
}
