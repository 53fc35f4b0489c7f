import type { Random } from "./api.ts";

/** The state of the GNU C library's `rand()`: the last 31 values of r[i] = r[i-3] + r[i-31]. */
export interface RandomState {
  readonly values: Int32Array;
  oldest: number;
}

export const MAX_SEED = 0xffff_ffff;

/** With 32 bits, a player who sees their own hand could try every seed and so learn the whole deck. */
export const MAX_WIDE_SEED = 2 ** 48 - 2;

export function seedRandom(seed: number): RandomState {
  const values = new Int32Array(31);
  // The library reads the seed as a signed number, and replaces 0 with 1.
  let value = seed | 0 || 1;
  for (let index = 0; index < 31; index++) {
    values[index] = value;
    value = (16807 * value) % 0x7fff_ffff;
    if (value < 0) value += 0x7fff_ffff;
  }
  const random = { values, oldest: 3 };
  for (let discarded = 0; discarded < 310; discarded++) nextRandom(random);
  return random;
}

export function copyRandom({ values, oldest }: RandomState): RandomState {
  return { values: values.slice(), oldest };
}

/** The next value, from 0 to 2^31 - 1. */
export function nextRandom(random: RandomState): number {
  const { values, oldest } = random;
  const sum = ((values[oldest] ?? 0) + (values[(oldest + 28) % 31] ?? 0)) | 0;
  values[oldest] = sum;
  random.oldest = (oldest + 1) % 31;
  return sum >>> 1;
}

/** Spreads each bit of a 32-bit number over all of them. */
function mix(value: number): number {
  const first = Math.imul(value ^ (value >>> 16), 0x7feb_352d);
  const second = Math.imul(first ^ (first >>> 15), 0x846c_a68b);
  return (second ^ (second >>> 16)) >>> 0;
}

/** A state in which all 48 bits of the seed count. */
export function seedWideRandom(seed: number): RandomState {
  const high = Math.floor(seed / 2 ** 32);
  const values = Int32Array.from({ length: 31 }, (_, index) =>
    mix(mix(seed ^ mix(index + 1)) + mix(31 * high + index)),
  );
  // The generator needs one odd value to have its full period.
  values[0] = (values[0] ?? 0) | 1;
  return { values, oldest: 0 };
}

/** Like `nextRandom`, but mixed, since each plain value is the sum of two earlier ones that a player may have seen. */
export function nextWideRandom(random: RandomState): number {
  return mix(nextRandom(random)) >>> 1;
}

/** What a game is handed. `draw` gives a whole number from 0 to `count - 1`. */
export function randomOf(draw: (count: number) => number): Random {
  const int = (count: number): number => {
    if (!Number.isInteger(count) || count < 1) throw new RangeError(`there is nothing to choose among ${count} things`);
    return draw(count);
  };
  return {
    int,
    pick: <Item>(items: readonly Item[]) => items[int(items.length)] as Item,
    shuffle<Item>(items: readonly Item[]) {
      const shuffled = [...items];
      for (let last = shuffled.length - 1; last > 0; last--) {
        const other = int(last + 1);
        [shuffled[last], shuffled[other]] = [shuffled[other] as Item, shuffled[last] as Item];
      }
      return shuffled;
    },
  };
}

/** Chance for bots and previews, which is apart from any game's. */
export function randomFrom(seed: number): Random {
  const state = seedWideRandom(seed);
  return randomOf((count) => nextWideRandom(state) % count);
}
