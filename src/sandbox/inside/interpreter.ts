import { Host } from "./host.ts";
import type { Machine } from "./machine.ts";
import { changedPages, copyPages, Difference } from "./pages.ts";

/** An interpreter is started once, before anybody's code. Each bot or game gets a new instance with a copy of that memory. */
export class Interpreter<Kind extends Machine = Machine> {
  readonly #started: Buffer;
  readonly #pages: readonly number[];

  constructor(private readonly blank: (host: Host) => Kind) {
    const host = new Host(0, () => false);
    const machine = blank(host);
    machine.boot();
    this.#started = machine.bytes;
    this.#pages = changedPages(this.#started, blank(host).bytes);
  }

  /** A fresh machine, or one that goes on where a parked one stopped. */
  newMachine(host: Host, parked?: Difference): Kind {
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
