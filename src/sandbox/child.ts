import { type ChildProcess, spawn } from "node:child_process";
import type { Socket } from "node:net";
import { onAbort } from "../base/abort.ts";
import { assetPath } from "../base/assets.ts";
import { causeOf } from "../base/failure.ts";
import { FairQueue } from "../base/fair-queue.ts";
import {
  type Answer,
  type Call,
  type FunctionName,
  lateMessage,
  OVERRUN,
  type Program,
  plainFault,
  type Reply,
  type Request,
  SandboxLost,
} from "./messages.ts";

/** A process that has had no bot for this many heartbeats ends. */
const IDLE_BEATS = 300;
/** A process without a heartbeat for this long is frozen. */
const SILENCE = 60_000;

const NODE_OPTIONS = [
  "--disallow-code-generation-from-strings",
  "--expose-gc",
  "--max-old-space-size=256",
  "--v8-pool-size=1",
  "--max-semi-space-size=2",
  // In KB, of the 8 MB that a system gives. Recursion through C, as in `functools.cache`, needs it.
  "--stack-size=6000",
];

interface Job {
  readonly call: Call;
  readonly owner: string;
  resolve(answer: Answer): void;
  reject(reason: unknown): void;
}

/** One sandbox process, as the arcade sees it. It holds any number of bots, and runs one call at a time. */
export class Child {
  readonly #process: ChildProcess;
  readonly #queue = new FairQueue<Job>();
  #running: Job | undefined;
  #ended: { readonly reason: unknown } | undefined;
  #lastBot = 0;
  #openBots = 0;
  #idleBeats = 0;

  constructor(background: boolean) {
    try {
      const niceness = background ? "19" : "10";
      this.#process = spawn(process.execPath, [...NODE_OPTIONS, assetPath("sandbox-worker.cjs"), niceness], {
        env: {},
        stdio: ["ignore", "pipe", "ignore", "ipc"],
        // Ctrl+C in the arcade's terminal must not reach it.
        detached: true,
        windowsHide: true,
      });
    } catch (error) {
      throw couldNotStart(error);
    }
    this.#process.on("error", (error) => this.end(couldNotStart(error)));
    this.#process.on("close", () => this.end(new SandboxLost("The sandbox's process was ended.")));
    this.#process.on("message", (reply: Reply) => this.#receive(reply));
    // The socket's own timer is a real one, also where a test has replaced `setTimeout`.
    (this.#process.stdout as Socket | undefined)
      ?.on("data", (signs: Buffer) => this.#hear(signs))
      .setTimeout(SILENCE, () => this.end(new SandboxLost("The sandbox's process stopped answering.")));
  }

  get hasEnded(): boolean {
    return this.#ended !== undefined;
  }

  open(program: Program, seed: number, owner: string, signal: AbortSignal) {
    const bot = ++this.#lastBot;
    let opening: Call["opening"] = { program, seed };
    let timedOut: Answer | undefined;
    this.#openBots++;
    this.#idleBeats = 0;
    onAbort(signal, () => {
      this.#openBots--;
      this.#queue.remove((job) => job.call.bot === bot);
      this.#send({ close: bot });
    });
    return (name: FunctionName, stateJson: string, cpuLimit: number): Promise<Answer> =>
      new Promise<Answer>((resolve, reject) => {
        signal.throwIfAborted();
        if (timedOut) return resolve(timedOut);
        if (this.#ended) throw this.#ended.reason;
        this.#queue.add({ call: { bot, opening, name, stateJson, cpuLimit }, owner, resolve, reject });
        opening = undefined;
        this.#next();
      }).then((answer) => {
        // The process remembers a timeout too, but not one that it had to be killed for.
        if ("fault" in answer && answer.fault.kind === "timeout") timedOut = { ...answer, output: "", time: 0 };
        return answer;
      });
  }

  /** Every call that waits, or comes later, rejects with the reason. */
  end(reason: unknown): void {
    if (this.#ended) return;
    this.#ended = { reason };
    if (this.#process.pid !== undefined) this.#process.kill("SIGKILL");
    for (const job of [this.#running, ...this.#queue.remove(() => true)]) job?.reject(reason);
  }

  #next(): void {
    if (this.#running || this.#ended) return;
    this.#running = this.#queue.take();
    if (this.#running) this.#send(this.#running.call);
    // An idle sandbox does not keep the arcade from exiting.
    for (const handle of [this.#process, this.#process.channel, this.#process.stdout as Socket | undefined])
      handle?.[this.#running ? "ref" : "unref"]();
  }

  #send(request: Request): void {
    // If the process has gone, its "close" or "error" follows.
    if (this.#process.connected) this.#process.send(request, () => {});
  }

  #receive({ answer, cost }: Reply): void {
    const job = this.#running;
    if (!job) return;
    this.#running = undefined;
    this.#queue.charge(job.owner, cost);
    if (answer) job.resolve(answer);
    else job.reject(new SandboxLost("The sandbox had no room to keep this bot."));
    this.#next();
  }

  #hear(signs: Buffer): void {
    if (signs.includes(OVERRUN) && this.#running) {
      const { cpuLimit } = this.#running.call;
      this.#running.resolve({ output: "", time: cpuLimit, fault: plainFault("timeout", lateMessage(cpuLimit)) });
      this.end(new SandboxLost("The sandbox's process had to be killed."));
    } else if (this.#openBots === 0 && ++this.#idleBeats >= IDLE_BEATS) this.end(new SandboxLost("It was idle."));
  }
}

function couldNotStart(error: unknown): SandboxLost {
  return new SandboxLost(`The sandbox could not start: ${causeOf(error)}.`);
}
