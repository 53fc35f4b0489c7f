import { Host } from "./host.ts";
import { compileJavaScript } from "./javascript.ts";
import type { Machine } from "./machine.ts";
import { changedPages, type Pages } from "./pages.ts";
import { compilePython } from "./python.ts";

/** An interpreter is started once, before any bot's code. Each bot gets a new instance with a copy of that memory. */
export class Interpreter {
  /** The memory that each bot starts with. */
  readonly memory: Buffer;
  readonly #pages: Pages;

  constructor(private readonly blank: (host: Host) => Machine) {
    const host = new Host(0, () => false);
    const machine = blank(host);
    machine.boot();
    this.memory = machine.bytes;
    this.#pages = changedPages(this.memory, blank(host).bytes);
  }

  newMachine(host: Host): Machine {
    const machine = this.blank(host);
    machine.write(this.#pages);
    return machine;
  }
}

let python: Interpreter | undefined;
let javascript: Interpreter | undefined;

export function interpreterFor(language: string): Interpreter {
  if (language === "python") python ??= new Interpreter(compilePython());
  else javascript ??= new Interpreter(compileJavaScript());
  return (language === "python" ? python : javascript) as Interpreter;
}
