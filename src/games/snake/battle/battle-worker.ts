// The job that runs in worker threads.
import type { Heading } from "../field.ts";
import { searchMove } from "./smart/search.ts";
import type { Ground, Position } from "./turn.ts";

export function smartMove({ ground, position, seat }: { ground: Ground; position: Position; seat: number }): Heading {
  return searchMove(ground, position, seat);
}
