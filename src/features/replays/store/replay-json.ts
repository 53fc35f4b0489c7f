// A replay can have a million moves, so it becomes JSON and back in turns.

import { finishInTimeSlices, type Steps, slicesOf } from "../../../base/time-slices.ts";
import type { Who } from "../../../runtime/log.ts";
import { Pool } from "../../../workers/pool.ts";
import type * as jobs from "./replay-worker.ts";

/** Less than this is parsed at once. */
const LONG_BYTES = 200_000;

const replayPool = new Pool<typeof jobs>("replay-worker.cjs", 1);

/** The content of a replay file. */
export interface ReplayDocument {
  readonly setup?: unknown;
  readonly who?: readonly (Who | null)[];
  /** Parallel to the names, for bots that were handed in. */
  readonly revisions?: readonly (number | null)[];
  readonly moves?: readonly unknown[];
  readonly erased?: boolean;
}

/** In pieces, with the moves last. */
export function* replayJson(
  { moves, ...rest }: ReplayDocument,
  format: (value: unknown) => string = JSON.stringify,
): Generator<string> {
  if (!moves) return yield format(rest);
  yield format({ ...rest, moves: [] }).slice(0, -"]}".length);
  let comma = "";
  for (const slice of slicesOf(moves)) {
    yield comma + format(slice).slice(1, -1);
    comma = ",";
  }
  yield "]}";
}

export function encodeReplay(document: ReplayDocument): Promise<Buffer> {
  function* encode(): Steps<Buffer> {
    const pieces: Buffer[] = [];
    for (const piece of replayJson(document)) yield void pieces.push(Buffer.from(piece));
    return Buffer.concat(pieces);
  }
  return finishInTimeSlices(encode());
}

export async function decodeReplay(bytes: Buffer): Promise<ReplayDocument> {
  if (bytes.length < LONG_BYTES) return JSON.parse(bytes.toString());
  const split = await replayPool.run("splitReplay", bytes);
  function* decode(): Steps<ReplayDocument> {
    const moves: unknown[] = [];
    for (const slice of split.moves) yield void moves.push(...JSON.parse(slice));
    return { ...JSON.parse(split.rest), moves };
  }
  return finishInTimeSlices(decode());
}
