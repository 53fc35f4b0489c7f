import crypto from "node:crypto";
import { syncBuiltinESMExports } from "node:module";
import { onTestFinished, vi } from "vitest";
import { MAX_SEED, randomFrom } from "../../src/game/random.ts";

/** Until the test ends, fresh seeds, codes and names follow from one seed, so each run of the test plays the same games. */
export function seedDraws({ onTestFinished }) {
  const { randomInt } = crypto;
  const random = randomFrom(1);
  crypto.randomInt = (below) => (random.int(2 ** 24) * 2 ** 24 + random.int(2 ** 24)) % below;
  syncBuiltinESMExports();
  onTestFinished(() => {
    crypto.randomInt = randomInt;
    syncBuiltinESMExports();
  });
}

/** Until the test ends, every fresh seed is this one. Other draws stay as they were. */
export function fixSeeds(seed) {
  const { randomInt } = crypto;
  const spy = vi.spyOn(crypto, "randomInt");
  spy.mockImplementation((...range) => (range[0] === MAX_SEED + 1 ? seed : randomInt(...range)));
  syncBuiltinESMExports();
  onTestFinished(() => {
    spy.mockRestore();
    syncBuiltinESMExports();
  });
}
