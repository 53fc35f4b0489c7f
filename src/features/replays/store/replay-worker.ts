// The job that runs in a worker thread.
import { slicesOf } from "../../../base/time-slices.ts";

/** A long replay's JSON in pieces that are each quick to parse. Handing over the parsed moves would be as slow as parsing. */
export function splitReplay(bytes: Uint8Array): { rest: string; moves: string[] } {
  const document: { moves: unknown[] } = JSON.parse(Buffer.from(bytes).toString());
  return {
    rest: JSON.stringify({ ...document, moves: [] }),
    moves: Array.from(slicesOf(document.moves), (slice) => JSON.stringify(slice)),
  };
}
