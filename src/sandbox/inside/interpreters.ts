import type { Language } from "../messages.ts";
import { Host } from "./host.ts";
import { compileJavaScript } from "./javascript.ts";
import type { Machine } from "./machine.ts";
import { changedPages, copyPages, Difference } from "./pages.ts";
import { compilePython } from "./python.ts";

/** An interpreter is started once, before any bot's code. Each bot gets a new instance with a copy of that memory. */
export class Interpreter {
  readonly #started: Buffer;
  readonly #pages: readonly number[];

  constructor(private readonly blank: (host: Host) => Machine) {
    const host = new Host(0, () => false);
    const machine = blank(host);
    machine.boot();
    this.#started = machine.bytes;
    this.#pages = changedPages(this.#started, blank(host).bytes);
  }

  /** A fresh machine, or one that goes on where a parked one stopped. */
  newMachine(host: Host, parked?: Difference): Machine {
    const machine = this.blank(host);
    machine.growTo(parked?.memorySize ?? this.#started.length);
    copyPages(this.#pages, this.#started, machine.bytes);
    parked?.applyTo(machine.bytes);
    return machine;
  }

  park(machine: Machine): Difference {
    return new Difference(machine.bytes, this.#started);
  }
}

const started = new Map<typeof compilePython, Interpreter>();

export function interpreterFor(language: Language): Interpreter {
  const compile = language === "python" ? compilePython : compileJavaScript;
  const interpreter = started.get(compile) ?? new Interpreter(compile());
  started.set(compile, interpreter);
  return interpreter;
}
