// The job that runs in worker threads.
import type { Heading } from "../field.ts";
import { makePilot } from "./pilots.ts";
import type { Ground, Position } from "./turn.ts";

export function smartMove({ ground, position, seat }: { ground: Ground; position: Position; seat: number }): Heading {
  return makePilot("smart", 0)(ground, position, seat);
}
