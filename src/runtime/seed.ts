import { randomInt } from "node:crypto";
import { MAX_SEED, MAX_WIDE_SEED } from "../game/random.ts";
import type { GameDefinition } from "./definition.ts";

export function maxSeedOf(game?: Pick<GameDefinition, "wideSeed">): number {
  return game?.wideSeed ? MAX_WIDE_SEED : MAX_SEED;
}

export function freshSeed(game?: Pick<GameDefinition, "wideSeed">): number {
  return randomInt(maxSeedOf(game) + 1);
}
