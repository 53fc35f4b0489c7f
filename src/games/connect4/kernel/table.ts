// AssemblyScript. The transposition table: buckets of two entries, the first kept for costly results.
// An entry is two words. The first is the key. The second has the check in its upper 48 bits, then 4 bits of work, and
// 6 each of upper and lower bound. Key, check and bucket together give the position whole, so no two are ever confused.

const BUCKET: usize = 32;
/** With fewer, the bucket and the check would not cover all 63 bits of a hash. */
const LEAST_BITS: u64 = 15;
const MOST_BITS: u64 = 21;
/** Positions near the end of a search have a table of their own, small enough to stay in the processor's cache. */
const NEAR: usize = 65536;
const FAR: usize = NEAR + (BUCKET << (LEAST_BITS as usize));

/** Odd, so that multiplying by them loses nothing. */
const STIR: u64 = ((0x9e3779b9 as u64) << 32) | 0x7f4a7c15;
const SCATTER: u64 = ((0xd6e8feb8 as u64) << 32) | 0x6659fd93;

export const UNKNOWN: i32 = 63 << 6;

let bits: u64 = LEAST_BITS;

export function lowerOf(bounds: i32): i32 {
  return (bounds & 63) - 32;
}

export function upperOf(bounds: i32): i32 {
  return (bounds >> 6) - 32;
}

export function withLower(bounds: i32, lower: i32): i32 {
  return (bounds & ~63) | (lower + 32);
}

export function withUpper(bounds: i32, upper: i32): i32 {
  return (bounds & 63) | ((upper + 32) << 6);
}

/** For one key, no two values of `rest` have the same hash. */
export function hashOf(key: u64, rest: u64): u64 {
  return ((rest + ((key * STIR) >> 16)) * SCATTER) << 1;
}

export function bucketOf(hash: u64, near: bool): usize {
  return (near ? NEAR : FAR) + ((hash >> (64 - (near ? LEAST_BITS : bits))) as usize) * BUCKET;
}

function holds(entry: usize, key: u64, hash: u64): bool {
  return ((load<u64>(entry) ^ key) | ((load<u64>(entry, 8) ^ (hash << 15)) >> 16)) === 0;
}

export function lookUp(bucket: usize, key: u64, hash: u64): i32 {
  const second = select<i32>(load<i32>(bucket, 24), UNKNOWN, inline.always(holds(bucket + 16, key, hash)));
  return select<i32>(load<i32>(bucket, 8), second, inline.always(holds(bucket, key, hash))) & 4095;
}

export function remember(bucket: usize, key: u64, hash: u64, bounds: i32, nodes: u32): void {
  const work: u32 = (32 - clz(nodes)) >> 1;
  const kept = (load<u32>(bucket, 8) >> 12) & 15;
  const displaces = work >= kept || load<u64>(bucket) === key;
  // A kept entry slowly loses its standing, or those of earlier games would fill half of the table for good.
  if (!displaces && (hash & 0x1f00000) === 0) store<u32>(bucket, load<u32>(bucket, 8) - (1 << 12), 8);
  const entry = displaces ? bucket : bucket + 16;
  store<u64>(entry, key);
  store<u64>(entry, (hash << 15) | ((min<u32>(work, 15) << 12) as u64) | (bounds as u64), 8);
}

function reserve(): void {
  memory.grow(max(0, (((FAR + (BUCKET << (bits as usize))) >> 16) as i32) - memory.size()));
}

/** Forgets everything, and goes back to the least size. */
export function clear(): void {
  bits = LEAST_BITS;
  reserve();
  memory.fill(NEAR, 0, 2 * (FAR - NEAR));
}

/** How many entries the main table has. */
export function capacity(): i32 {
  return 2 << (bits as i32);
}

/** Doubles the main table and keeps its entries, unless it is at its limit. A small one is faster while it will do. */
export function grow(): void {
  if (bits === MOST_BITS) return;
  bits++;
  reserve();
  for (let index = (1 << ((bits - 1) as i32)) - 1; index >= 0; index--) {
    const from = FAR + (index as usize) * BUCKET;
    const to = FAR + (index as usize) * 2 * BUCKET;
    const first = v128.load(from);
    const second = v128.load(from, 16);
    memory.fill(to, 0, 2 * BUCKET);
    // The check has the bit of the hash that now chooses between the two buckets.
    const shift = 64 + LEAST_BITS - bits;
    v128.store(to + (((i64x2.extract_lane(first, 1) >>> shift) & 1) as usize) * BUCKET, first);
    v128.store(to + (((i64x2.extract_lane(second, 1) >>> shift) & 1) as usize) * BUCKET, second, 16);
  }
}
