import { onAbort } from "../base/abort.ts";
import { FairQueue } from "../base/fair-queue.ts";
import {
  type Answer,
  type Call,
  type FunctionName,
  lateMessage,
  type Program,
  plainFault,
  type Reply,
  type Request,
  SandboxLost,
} from "./messages.ts";
import { SandboxProcess } from "./process.ts";

interface Job {
  readonly call: Call;
  readonly owner: string;
  resolve(answer: Answer): void;
  reject(reason: unknown): void;
}

/** One process for bots, as the arcade sees it. It holds any number of bots, and runs one call at a time. */
export class Child {
  /** The languages whose interpreters have answered. */
  readonly started = new Set<Program["language"]>();
  readonly #process: SandboxProcess<Request, Reply>;
  readonly #queue = new FairQueue<Job>();
  #running: Job | undefined;
  #lastBot = 0;
  #openBots = 0;

  constructor(background: boolean) {
    this.#process = new SandboxProcess(["sandbox-worker.cjs", background ? 19 : 10], {
      receive: (reply) => this.#receive(reply),
      overrun: () => {
        const time = this.#running?.call.cpuLimit ?? 0;
        this.#running?.resolve({ output: "", time, fault: plainFault("timeout", lateMessage(time)) });
      },
      inUse: () => this.#openBots > 0,
      ended: (reason) => {
        for (const job of [this.#running, ...this.#queue.remove(() => true)]) job?.reject(reason);
      },
    });
  }

  get hasEnded(): boolean {
    return this.#process.ended !== undefined;
  }

  open(program: Program, seed: number, owner: string, signal: AbortSignal) {
    const bot = ++this.#lastBot;
    let opening: Call["opening"] = { program, seed };
    let timedOut: Answer | undefined;
    this.#openBots++;
    onAbort(signal, () => {
      this.#openBots--;
      this.#queue.remove((job) => job.call.bot === bot);
      this.#process.send({ close: bot });
    });
    return (name: FunctionName, stateJson: string, cpuLimit: number): Promise<Answer> =>
      new Promise<Answer>((resolve, reject) => {
        signal.throwIfAborted();
        if (timedOut) return resolve(timedOut);
        if (this.#process.ended) throw this.#process.ended.reason;
        this.#queue.add({ call: { bot, opening, name, stateJson, cpuLimit }, owner, resolve, reject });
        opening = undefined;
        this.#next();
      }).then((answer) => {
        this.started.add(program.language);
        // The process remembers a timeout too, but not one that it had to be killed for.
        if ("fault" in answer && answer.fault.kind === "timeout") timedOut = { ...answer, output: "", time: 0 };
        return answer;
      });
  }

  /** Every call that waits, or comes later, rejects with the reason. */
  end(reason: unknown): void {
    this.#process.end(reason);
  }

  #next(): void {
    if (this.#running || this.hasEnded) return;
    this.#running = this.#queue.take();
    if (this.#running) this.#process.send(this.#running.call);
    this.#process.setBusy(!!this.#running);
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
}
