import { expect, test } from "vitest";
import { nextRandom, seedRandom } from "./random.ts";

test.each([
  [0, [1804289383, 846930886, 1681692777]],
  [1, [1804289383, 846930886, 1681692777]],
  [42, [71876166, 708592740, 1483128881]],
  [4294967295, [254925627, 1205188300, 366127624]],
])("seed %i gives the GNU C library's sequence", (seed, values) => {
  const random = seedRandom(seed);
  expect(values.map(() => nextRandom(random))).toEqual(values);
});
