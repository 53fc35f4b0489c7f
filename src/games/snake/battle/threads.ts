import { clamp } from "../../../base/numbers.ts";
import { CORES, LOWEST_PRIORITY, Pool } from "../../../workers/pool.ts";
import type { BuiltIn } from "../bots/built-in.ts";
import type { Heading } from "../field.ts";
import type * as jobs from "./battle-worker.ts";
import { makePilot } from "./pilots.ts";
import type { Ground, Position } from "./turn.ts";

/** A job is one move of bounded effort, and a snake asks for one at a time, so all battles share the threads in turn. */
const battlePool = new Pool<typeof jobs>("battle-worker.cjs", clamp(CORES - 1, 1, 4), LOWEST_PRIORITY);

/** `smart` thinks on a thread. The others take less time than the message to one would. */
export function startPilot(
  name: BuiltIn,
  seed: number,
  signal: AbortSignal,
): (ground: Ground, position: Position, seat: number) => Heading | Promise<Heading> {
  if (name !== "smart") return makePilot(name, seed);
  return (ground, position, seat) => battlePool.run("smartMove", { ground, position, seat }, signal);
}
