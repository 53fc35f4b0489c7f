import { availableParallelism } from "node:os";
import pLimit, { type LimitFunction } from "p-limit";
import type { Piscina } from "piscina";
import { until } from "../base/abort.ts";
import { assetPath } from "../base/assets.ts";

const IDLE_TIME = 60_000;

export const CORES = availableParallelism();
export const LOWEST_PRIORITY = 19;

type Jobs = Record<string, (job: never) => unknown>;

/**
 * Worker threads that run the exports of one built module, first come first served. They start on demand and end when
 * idle.
 */
export class Pool<Module extends Jobs> {
  #threads: Promise<Piscina> | undefined;
  /** Jobs wait here and not in piscina, which cancels a running job by ending its thread. */
  readonly #limit: LimitFunction;

  constructor(
    readonly script: string,
    readonly size: number,
    /** The games' own thread comes first. */
    readonly niceness = 10,
  ) {
    this.#limit = pLimit(size);
  }

  /** How many jobs have not yet begun. */
  get waiting(): number {
    return this.#limit.pendingCount;
  }

  /**
   * An aborted job is skipped if it is still queued. A running job finishes, so that its thread keeps its caches. If
   * `job` is a function, it is called when the job's turn comes.
   */
  run<Name extends keyof Module & string>(
    name: Name,
    job: Parameters<Module[Name]>[0] | (() => Parameters<Module[Name]>[0]),
    signal = new AbortController().signal,
  ): Promise<ReturnType<Module[Name]>> {
    const result = this.#limit(async () => {
      signal.throwIfAborted();
      this.#threads ??= this.#start();
      return (await this.#threads).run(typeof job === "function" ? job() : job, { name });
    });
    return until(result, signal);
  }

  async #start(): Promise<Piscina> {
    const { Piscina } = await import("piscina");
    return new Piscina({
      filename: assetPath(this.script),
      minThreads: 0,
      maxThreads: this.size,
      idleTimeout: IDLE_TIME,
      recordTiming: false,
      niceIncrement: this.niceness,
    });
  }
}
