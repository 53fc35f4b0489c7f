const PAGE = 4096;
const ZEROS = Buffer.alloc(PAGE);

/** How one memory differs from another: its size, the offsets of the pages that differ, and their contents. */
export interface Pages {
  readonly size: number;
  readonly offsets: Uint32Array;
  readonly bytes: Buffer;
}

export function changedPages(memory: Buffer, base: Buffer): Pages {
  const offsets: number[] = [];
  for (let at = 0; at < memory.length; at += PAGE) {
    const order =
      at < base.length ? memory.compare(base, at, at + PAGE, at, at + PAGE) : ZEROS.compare(memory, at, at + PAGE);
    if (order !== 0) offsets.push(at);
  }
  const bytes = Buffer.concat(offsets.map((at) => memory.subarray(at, at + PAGE)));
  return { size: memory.length, offsets: Uint32Array.from(offsets), bytes };
}

export function writePages({ offsets, bytes }: Pages, memory: Buffer): void {
  for (const [index, at] of offsets.entries()) bytes.copy(memory, at, index * PAGE, (index + 1) * PAGE);
}
