import { transform } from "sucrase";
import {
  type Answer,
  type Call,
  type CodeFault,
  lateMessage,
  type Opening,
  type Outcome,
  type Program,
  plainFault,
} from "../messages.ts";
import { Host } from "./host.ts";
import type { Interpreter } from "./interpreters.ts";
import { type Machine, MEMORY_LIMIT, Refused } from "./machine.ts";
import type { Difference } from "./pages.ts";
import { readReply } from "./reply.ts";
import type { Watchdog } from "./watchdog.ts";

const LOAD_LIMIT = 5000;

/** One bot in one game. It has a machine, or is parked as the pages that it has changed, or has ended with a fault. */
export class Bot {
  readonly #host: Host;
  #unloaded: Program | undefined;
  #machine: Machine | undefined;
  #parked: Difference | undefined;
  #ending: CodeFault | undefined;

  constructor(
    private readonly interpreter: Interpreter,
    { program, seed }: Opening,
    private readonly watchdog: Watchdog,
    private readonly onRelease: (size: number) => void,
  ) {
    this.#host = new Host(seed, () => watchdog.isLate);
    this.#unloaded = program;
  }

  get liveSize(): number {
    return this.#machine?.bytes.length ?? 0;
  }

  get parkedSize(): number {
    return this.#parked?.size ?? 0;
  }

  call({ name, stateJson, cpuLimit }: Call): Answer {
    if (this.#unloaded) this.#load(this.#unloaded);
    const result = this.#ending
      ? { time: 0, fault: this.#ending }
      : this.#run(cpuLimit, lateMessage(cpuLimit), (machine) => machine.run("call", name, stateJson));
    return { ...result, output: this.#host.takeOutput() };
  }

  park(): void {
    if (this.#machine) this.#parked = this.interpreter.park(this.#machine);
    this.release();
  }

  release(): void {
    this.onRelease(this.liveSize);
    this.#machine = undefined;
  }

  #wake(): Machine {
    this.#machine ??= this.interpreter.newMachine(this.#host, this.#parked);
    this.#parked = undefined;
    return this.#machine;
  }

  #load(program: Program): void {
    this.#unloaded = undefined;
    const message = `Loading it took more than ${LOAD_LIMIT} ms of CPU time.`;
    const result = this.#run(LOAD_LIMIT, message, (machine) => machine.run("load", sourceOf(program)));
    if ("fault" in result) this.#end(result.fault);
  }

  #run(cpuLimit: number, late: string, work: (machine: Machine) => void): Outcome & { time: number } {
    const machine = this.#wake();
    const host = this.#host;
    let crash: CodeFault | undefined;
    host.resume();
    try {
      this.watchdog.run(cpuLimit, () => work(machine));
    } catch (error) {
      crash = describeCrash(error);
    }
    const time = host.pause();
    const outcome = crash ? { fault: crash } : readReply(host.reply);
    const fault = "fault" in outcome ? outcome.fault : undefined;
    const endAs = (kind: CodeFault["kind"], message: string): Outcome => {
      // The interrupt would only puzzle the reader.
      const traceback = fault?.traceback.replace(/^(KeyboardInterrupt|InternalError: interrupted)$/m, message) ?? "";
      return this.#end({ kind, message, line: fault?.line ?? null, traceback });
    };
    if (host.isOutOfMemory)
      return { time, ...endAs("memory", `It needed more than ${MEMORY_LIMIT / 2 ** 20} MB of memory.`) };
    if (time > cpuLimit) return { time, ...endAs("timeout", late) };
    // An interpreter that was left in the middle of its work cannot go on.
    return { time, ...(crash ? this.#end(crash) : outcome) };
  }

  #end(fault: CodeFault): Outcome {
    this.#ending = fault;
    this.release();
    return { fault };
  }
}

function sourceOf({ language, source }: Program): string {
  const text = source.replace(/^\uFEFF/, "");
  if (language !== "typescript") return text;
  return transform(text, { transforms: ["typescript"], disableESTransforms: true }).code;
}

function describeCrash(error: unknown): CodeFault {
  if (error instanceof Refused)
    return plainFault("error", `It tried something that the sandbox does not allow (${error.message}).`);
  if (error instanceof RangeError && error.message.includes("call stack"))
    return plainFault("error", "Its recursion went too deep.");
  // Sucrase's own.
  if (error instanceof SyntaxError && "loc" in error) {
    const message = `SyntaxError: ${error.message.slice(0, 1000)}`;
    return { kind: "error", message, line: (error.loc as { line: number }).line, traceback: `${message}\n` };
  }
  return plainFault("error", "It crashed its interpreter.");
}
