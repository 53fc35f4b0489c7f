import { randomInt } from "node:crypto";
import { MAX_SEED } from "../engine/random.ts";

export function freshSeed(): number {
  return randomInt(MAX_SEED + 1);
}
