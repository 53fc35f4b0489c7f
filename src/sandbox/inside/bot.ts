import { deflateRawSync, inflateRawSync } from "node:zlib";
import { transform } from "sucrase";
import {
  type Answer,
  type Call,
  type CodeFault,
  lateMessage,
  type Outcome,
  type Program,
  plainFault,
} from "../messages.ts";
import { Host } from "./host.ts";
import { type Interpreter, interpreterFor } from "./interpreters.ts";
import { type Machine, MEMORY_LIMIT, Refused } from "./machine.ts";
import { changedPages, type Pages } from "./pages.ts";
import { readReply } from "./reply.ts";
import type { Watchdog } from "./watchdog.ts";

const LOAD_LIMIT = 5000;

/** One bot in one game. It has a machine, or is parked as the pages that it has changed, or has ended with a fault. */
export class Bot {
  readonly #interpreter: Interpreter;
  readonly #host: Host;
  #unloaded: Program | undefined;
  #machine: Machine | undefined;
  #parked: Pages | undefined;
  #ending: CodeFault | undefined;

  constructor(
    program: Program,
    seed: number,
    private readonly watchdog: Watchdog,
  ) {
    this.#interpreter = interpreterFor(program.language);
    this.#host = new Host(seed, () => watchdog.isLate);
    this.#unloaded = program;
  }

  get liveSize(): number {
    return this.#machine?.bytes.length ?? 0;
  }

  get parkedSize(): number {
    return this.#parked?.bytes.length ?? 0;
  }

  call({ name, stateJson, cpuLimit }: Call): Answer {
    if (this.#unloaded) this.#load(this.#unloaded);
    const result = this.#ending
      ? { time: 0, fault: this.#ending }
      : this.#run(cpuLimit, lateMessage(cpuLimit), (machine) => machine.run("call", name, stateJson));
    return { ...result, output: this.#host.takeOutput() };
  }

  park(): void {
    if (!this.#machine) return;
    const pages = changedPages(this.#machine.bytes, this.#interpreter.memory);
    // The copy lets go of zlib's larger buffer.
    this.#parked = { ...pages, bytes: Buffer.from(deflateRawSync(pages.bytes, { level: 1 })) };
    this.#machine = undefined;
  }

  #wake(): Machine {
    this.#machine ??= this.#interpreter.newMachine(this.#host);
    if (this.#parked) this.#machine.write({ ...this.#parked, bytes: inflateRawSync(this.#parked.bytes) });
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
      // The last line names the interrupt or the failed allocation.
      const traceback = fault?.traceback.replace(/^(KeyboardInterrupt|InternalError: interrupted)$/m, message) ?? "";
      return this.#end({ kind, message, line: fault?.line ?? null, traceback });
    };
    if (fault && host.wasRefusedMemory)
      return { time, ...endAs("memory", `It needed more than ${MEMORY_LIMIT / 2 ** 20} MB of memory.`) };
    if (time > cpuLimit) return { time, ...endAs("timeout", late) };
    // An interpreter that was left in the middle of its work cannot go on.
    return { time, ...(crash ? this.#end(crash) : outcome) };
  }

  #end(fault: CodeFault): Outcome {
    this.#ending = fault;
    this.#machine = undefined;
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
