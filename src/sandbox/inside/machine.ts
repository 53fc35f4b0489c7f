import type { Host } from "./host.ts";
import type { ImportName, Memory } from "./webassembly.ts";

export const MEMORY_LIMIT = 128 * 2 ** 20;
/** A bot is interrupted once it needs this last part, so that the interpreter can still make its traceback. */
const RESERVE = 4 * 2 ** 20;
const GROWTH = 2 ** 20;
export const WASM_PAGE = 65_536;

/** A bot has called an import that is not on the list. */
export class Refused extends Error {}

export type Imports = Readonly<Record<string, (...args: never[]) => unknown>>;

/** One instance of an interpreter. Between two calls, its memory is all of its state. */
export abstract class Machine {
  protected abstract readonly memory: Memory;
  #bytes = Buffer.alloc(0);

  constructor(protected readonly host: Host) {}

  /** Starts the interpreter and its harness in a blank machine. */
  abstract boot(): void;

  /** Calls a function of the harness with strings, whose JSON form is a literal in both languages. */
  abstract run(name: "load" | "call", ...args: string[]): void;

  get bytes(): Buffer {
    // Growing the memory empties the old views.
    if (this.#bytes.length === 0) this.#bytes = Buffer.from(this.memory.buffer);
    return this.#bytes;
  }

  growTo(size: number): void {
    if (size > this.bytes.length) this.memory.grow((size - this.bytes.length) / WASM_PAGE);
  }

  protected resizeHeap(request: number): boolean {
    const size = request >>> 0;
    if (size > MEMORY_LIMIT - RESERVE) this.host.runOutOfMemory(size > MEMORY_LIMIT);
    if (size > MEMORY_LIMIT) return false;
    this.growTo(Math.ceil(size / GROWTH) * GROWTH);
    return true;
  }

  /** The bytes of a C string. */
  protected stringAt(address: number): Buffer {
    return this.bytes.subarray(address, this.bytes.indexOf(0, address));
  }

  /** Copies the text into the machine's heap for as long as `use` runs. */
  protected withString<T>(text: string, heap: Heap, use: (address: number, length: number) => T): T {
    const length = Buffer.byteLength(text);
    const address = heap.malloc(length + 1);
    if (address === 0) throw new RangeError("Out of memory");
    this.bytes.write(`${text}\0`, address);
    const result = use(address, length);
    heap.free(address);
    return result;
  }

  /** Fills a `struct tm`. The time zone is always UTC. */
  protected writeDate(seconds: bigint, address: number): void {
    const date = new Date(Number(seconds) * 1000);
    const year = date.getUTCFullYear();
    const time = [date.getUTCSeconds(), date.getUTCMinutes(), date.getUTCHours()];
    const day = [date.getUTCDate(), date.getUTCMonth(), year - 1900, date.getUTCDay()];
    const dayOfYear = (date.getTime() - Date.UTC(year, 0)) / 86_400_000;
    for (const [index, value] of [...time, ...day, dayOfYear, 0, 0].entries())
      this.bytes.writeInt32LE(value | 0, address + 4 * index);
  }
}

export interface Heap {
  malloc(size: number): number;
  free(address: number): void;
}

/** The boundary: a module gets the functions on the list, and for each of its other imports a stub that does nothing. */
export function link(wanted: readonly ImportName[], allowed: Imports, stub: (wanted: ImportName) => unknown): object {
  const imports: Record<string, Record<string, unknown>> = {};
  for (const one of wanted) {
    const group = imports[one.module] ?? {};
    group[one.name] = Object.hasOwn(allowed, one.name) ? allowed[one.name] : stub(one);
    imports[one.module] = group;
  }
  return imports;
}

export function refuse(name: string): () => never {
  return () => {
    throw new Refused(name);
  };
}

export function callText(name: string, args: readonly string[]): string {
  return `${name}(${args.map((text) => JSON.stringify(text)).join()})`;
}
