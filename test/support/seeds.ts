import crypto from "node:crypto";
import { syncBuiltinESMExports } from "node:module";
import { onTestFinished, vi } from "vitest";
import { MAX_SEED } from "../../src/game/random.ts";

/** Until the test ends, every fresh seed is this one. Codes and other draws stay random. */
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
