import { nextRandom, seedRandom } from "../../../game/random.ts";
import type { Strategy } from "./observation.ts";
import { greedyPilot, randomPilot } from "./simple.ts";
import { Smart } from "./smart.ts";

export const BUILT_IN = ["random", "greedy", "smart"] as const;
export type BuiltIn = (typeof BUILT_IN)[number];

/** In cells visited for each food. Nearly three times the first would save only one step in a hundred or two. */
export const EFFORT = { full: 250_000, shared: 100_000 };

/** A bot's chance is its own, and the same in every game, so that a measurement can be repeated. */
export function makePilot(name: BuiltIn, effort = EFFORT.full): Strategy {
  const generator = seedRandom(0x5eed);
  const random = (): number => nextRandom(generator) / 2 ** 31;
  return name === "smart" ? new Smart(random, effort) : name === "greedy" ? greedyPilot() : randomPilot(random);
}
