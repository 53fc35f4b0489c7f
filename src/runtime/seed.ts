import { randomInt } from "node:crypto";
import { MAX_SEED } from "../game/random.ts";

export function freshSeed(): number {
  return randomInt(MAX_SEED + 1);
}
