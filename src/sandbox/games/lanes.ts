import { availableParallelism } from "node:os";
import { onAbort } from "../../base/abort.ts";
import type { SandboxProcess } from "../process.ts";
import { type GameCall, type GameReply, LANES, type LaneName } from "./messages.ts";

/** New matches of a file that has been too slow for the quick lane start in the heavy one for this long. */
const HEAVY_TIME = 60_000;

/** The quick lane gets another process, up to one for each core, when each has this many machines at work. */
const CROWD = 16;
const QUICK_PROCESSES = Math.min(availableParallelism(), 4);
/** A machine is at work for this long after a call. */
const WORK_TIME = 5000;

interface Lane {
  readonly process: SandboxProcess<GameCall, GameReply>;
  /** By machine, since each has one call at a time. */
  readonly waiting: Map<number, { resolve(reply: GameReply): void; reject(reason: unknown): void }>;
}

/** The processes that run games. Each starts at its first call. */
export class Lanes {
  readonly #lanes = new Map<string, Lane>();
  /** For each process of the quick lane: when each of its machines was last called. */
  readonly #working = Array.from({ length: QUICK_PROCESSES }, () => new Map<number, number>());
  readonly #heavySince = new Map<string, number>();
  #module: typeof import("../process.ts") | undefined;
  #machines = 0;

  constructor(private readonly closed: AbortSignal) {
    onAbort(closed, () => {
      for (const { process } of this.#lanes.values()) process.end(closed.reason);
    });
  }

  /** A machine's number also tells which of its lane's processes it is in. */
  newMachine(lane?: LaneName): number {
    const first = QUICK_PROCESSES * ++this.#machines;
    if (lane !== "quick") return first;
    const now = performance.now();
    const counts = this.#working.map((working) => {
      for (const [machine, calledAt] of working) if (now - calledAt > WORK_TIME) working.delete(machine);
      return Math.max(working.size, CROWD - 1);
    });
    const place = counts.indexOf(Math.min(...counts));
    this.#working[place]?.set(first + place, now);
    return first + place;
  }

  /** Where a match of the file with this hash starts. */
  laneFor(hash: string): LaneName {
    if (performance.now() - (this.#heavySince.get(hash) ?? -Infinity) < HEAVY_TIME) return "heavy";
    this.#heavySince.delete(hash);
    return "quick";
  }

  noteHeavy(hash: string): void {
    this.#heavySince.set(hash, performance.now());
  }

  /** Rejects with `SandboxLost` if the process ends first. */
  async call(name: LaneName, call: GameCall): Promise<GameReply> {
    this.#module ??= await import("../process.ts");
    const { SandboxProcess } = this.#module;
    this.closed.throwIfAborted();
    const place = call.machine % QUICK_PROCESSES;
    if (name === "quick") this.#working[place]?.set(call.machine, performance.now());
    let lane = this.#lanes.get(name + place);
    if (!lane || lane.process.ended) {
      const waiting: Lane["waiting"] = new Map();
      const process = new SandboxProcess<GameCall, GameReply>(
        ["games-worker.cjs", LANES[name].niceness, name],
        {
          receive(reply) {
            waiting.get(reply.machine)?.resolve(reply);
            waiting.delete(reply.machine);
            if (waiting.size === 0) process.setBusy(false);
          },
          inUse: () => waiting.size > 0,
          ended(reason) {
            for (const { reject } of waiting.values()) reject(reason);
          },
        },
        LANES[name].silence,
      );
      lane = { process, waiting };
      this.#lanes.set(name + place, lane);
    }
    const { process, waiting } = lane;
    return new Promise((resolve, reject) => {
      if (waiting.size === 0) process.setBusy(true);
      waiting.set(call.machine, { resolve, reject });
      process.send(call);
    });
  }
}
