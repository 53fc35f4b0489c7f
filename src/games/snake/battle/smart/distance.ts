import type { Ground } from "../turn.ts";

/** In moves, on an empty board. */
export function distance({ width, height, ruleset }: Ground, one: number, other: number): number {
  const across = Math.abs((one % width) - (other % width));
  const along = Math.abs(Math.floor(one / width) - Math.floor(other / width));
  return ruleset === "wrapped" ? Math.min(across, width - across) + Math.min(along, height - along) : across + along;
}
