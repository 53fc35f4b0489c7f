import type { Writable } from "node:stream";

/** Longer data goes at once, so that waiting here never makes a terminal look congested. */
const MOST_BYTES = 2048;

let corked: Writable[] = [];

function flush(): void {
  const streams = corked;
  corked = [];
  for (const stream of streams) stream.uncork();
}

/**
 * Writes a frame at the end of this turn of the event loop, in order with the stream's other writes. Drawing all frames
 * first and then sending them all is quicker than alternating, which has each job push the other out of the processor's cache.
 */
export function writeBatched(stream: Writable, frame: Buffer): void {
  if (stream.writableCorked === 0 && frame.length <= MOST_BYTES) {
    stream.cork();
    if (corked.push(stream) === 1) setImmediate(flush);
  }
  stream.write(frame);
}
