import { deflateRawSync, inflateRawSync } from "node:zlib";

const PAGE = 4096;
const ZEROS = Buffer.alloc(PAGE);

/** Where the pages start in which a memory differs from a base. Past its end, the base counts as zeros. */
export function changedPages(memory: Buffer, base: Buffer): number[] {
  const offsets: number[] = [];
  for (let at = 0; at < memory.length; at += PAGE) {
    const [other, start] = at < base.length ? [base, at] : [ZEROS, 0];
    if (memory.compare(other, start, start + PAGE, at, at + PAGE) !== 0) offsets.push(at);
  }
  return offsets;
}

export function copyPages(offsets: readonly number[], source: Buffer, target: Buffer): void {
  for (const at of offsets) source.copy(target, at, at, at + PAGE);
}

/** The bits in which a memory differs from a base, compressed. Most pages differ only in a few reference counts. */
export class Difference {
  readonly memorySize: number;
  readonly #offsets: readonly number[];
  readonly #packed: Uint8Array;

  constructor(memory: Buffer, base: Buffer) {
    this.memorySize = memory.length;
    this.#offsets = changedPages(memory, base);
    const bits = Buffer.allocUnsafeSlow(this.#offsets.length * PAGE);
    for (const [index, at] of this.#offsets.entries()) {
      memory.copy(bits, index * PAGE, at, at + PAGE);
      if (at < base.length) flip(bits, index * PAGE, base, at);
    }
    // The copy lets go of zlib's larger buffer.
    this.#packed = new Uint8Array(deflateRawSync(bits, { level: 1 }));
  }

  get size(): number {
    return this.#packed.length + 8 * this.#offsets.length;
  }

  /** Turns a copy of the base into the memory. */
  applyTo(copy: Buffer): void {
    const bits = inflateRawSync(this.#packed, { chunkSize: (this.#offsets.length + 1) * PAGE });
    for (const [index, at] of this.#offsets.entries()) flip(copy, at, bits, index * PAGE);
  }
}

/** Flips those bits of one page that are set in another. */
function flip(target: Buffer, targetAt: number, mask: Buffer, maskAt: number): void {
  const words = new Int32Array(target.buffer, target.byteOffset + targetAt, PAGE / 4);
  const bits = new Int32Array(mask.buffer, mask.byteOffset + maskAt, PAGE / 4);
  for (let index = 0; index < words.length; index++) words[index] = (words[index] ?? 0) ^ (bits[index] ?? 0);
}
