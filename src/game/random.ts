/** The state of the GNU C library's `rand()`: the last 31 values of r[i] = r[i-3] + r[i-31]. */
export interface RandomState {
  readonly values: Int32Array;
  oldest: number;
}

export const MAX_SEED = 0xffff_ffff;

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
