import {
  type Answer,
  type Call,
  type CodeFault,
  lateMessage,
  type Opening,
  type Outcome,
  type Program,
} from "../messages.ts";
import { runBounded, sourceOf } from "./bounded-run.ts";
import { Host } from "./host.ts";
import type { Interpreter } from "./interpreter.ts";
import type { Machine } from "./machine.ts";
import type { Difference } from "./pages.ts";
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
    const { fatal, ...result } = runBounded(this.#host, this.watchdog, { cpuLimit, late }, () => work(machine));
    if (fatal && "fault" in result) this.#end(result.fault);
    return result;
  }

  #end(fault: CodeFault): void {
    this.#ending = fault;
    this.release();
  }
}
