import { availableParallelism } from "node:os";
import type { Piscina } from "piscina";
import { until } from "../base/abort.ts";
import { assetPath } from "./assets.ts";

const IDLE_TIME = 60_000;

export const CORES = availableParallelism();

type Jobs = Record<string, (job: never) => unknown>;

/** Threads that run the exports of one built module, in the order of asking. They start when needed, and end when idle. */
export class Pool<Module extends Jobs> {
  #threads: Promise<Piscina> | undefined;

  constructor(
    readonly script: string,
    readonly size: number,
  ) {}

  /** A job that is given up still runs, so that its thread keeps what it has learnt. Keep jobs short. */
  async run<Name extends keyof Module & string>(
    name: Name,
    job: Parameters<Module[Name]>[0],
    signal: AbortSignal,
  ): Promise<ReturnType<Module[Name]>> {
    signal.throwIfAborted();
    this.#threads ??= import("piscina").then(
      ({ Piscina }) =>
        new Piscina({
          filename: assetPath(this.script),
          minThreads: 0,
          maxThreads: this.size,
          idleTimeout: IDLE_TIME,
          recordTiming: false,
          stricterFIFO: true,
          // The games' own thread comes first.
          niceIncrement: 10,
        }),
    );
    return until((await this.#threads).run(job, { name }), signal);
  }
}
