// AssemblyScript. A null-window alpha-beta search. With `empties` cells left, winning now scores (empties + 1) / 2.
import { BOARD, COLUMNS, count, mirror, openLines, playable, ROWS, STRIDE, safeMoves, threats } from "./board";
import { followUpBound, NO_BOUND } from "./follow-up";
import { bucketOf, hashOf, lookUp, lowerOf, remember, upperOf, withLower, withUpper } from "./table";

export { capacity, clear, grow } from "./table";

/** What `probe` returns when its budget ran out. */
const UNFINISHED: i32 = 1000;
/** Plies left to search, below which a position goes in the near table. */
const NEAR_DEPTH = 14;
/** Positions with more stones than this seldom meet their mirror image. */
const MIRROR_STONES = 11;

// A child is a record of 64 bytes, and each ply has room for 12 of them.
const CHILDREN = memory.data(61 * 12 * 64, 64);
const MOVE = 0;
const THREATS = 8;
const REPLIES = 16;
const LINES = 24;
const KEY = 32;
const HASH = 40;
const BUCKET = 48;
const BOUNDS = 52;
const PROMISE = 56;
const TRIED = i32.MIN_VALUE;

/** The middle is tried first, when nothing else tells moves apart. */
const CELL_PROMISE = memory.data(64 * 4, 4);
for (let cell = 0; cell < 64; cell++) {
  const sideways = abs(2 * (cell / (STRIDE as i32)) - COLUMNS + 1) >> 1;
  store<i32>(CELL_PROMISE + cell * 4, 60 / (2 + 2 * sideways) - abs(2 * (cell % (STRIDE as i32)) - ROWS));
}

let nodes: u32 = 0;
let budget: u32 = 0;

/** Works out where the table has a child. A stone in no open line only takes up room, so its colour is left out. */
function locate(child: usize, mover: u64, filled: u64, waiterLines: u64, empties: i32, near: bool): void {
  const lines = inline.always(openLines(filled ^ mover));
  let key = filled + (mover & lines);
  let rest = (filled ^ mover) & waiterLines;
  if (empties >= ROWS * COLUMNS - MIRROR_STONES && mirror(key) < key) {
    key = mirror(key);
    rest = mirror(rest);
  }
  const hash = inline.always(hashOf(key, rest));
  store<u64>(child, lines, LINES);
  store<u64>(child, key, KEY);
  store<u64>(child, hash, HASH);
  store<usize>(child, inline.always(bucketOf(hash, near)), BUCKET);
}

function mostPromising(first: usize, end: usize): usize {
  let best = first;
  for (let child = first + 64; child < end; child += 64) {
    best = select<usize>(child, best, load<i32>(child, PROMISE) > load<i32>(best, PROMISE));
  }
  return best;
}

/**
 * A lower bound on the score that is at least `target`, or an upper bound below it. The mover cannot win at once, and
 * `moves` are the safe ones. Every child gets the cheap tests before any is searched.
 */
function search(
  mine: u64,
  filled: u64,
  myThreats: u64,
  theirThreats: u64,
  myLines: u64,
  moves: u64,
  empties: i32,
  target: i32,
): i32 {
  if (++nodes > budget) return UNFINISHED;
  if (empties <= 2) return 0;
  const theirs = mine ^ filled;
  const first = CHILDREN + empties * 12 * 64;
  let end = first;
  for (let rest = moves; rest; rest &= rest - 1, end += 64) {
    const move = rest & (0 - rest);
    const made = inline.always(threats(mine | move, filled | move));
    const replies = inline.always(safeMoves(filled | move, made));
    if (replies === 0) return (empties - 1) >> 1;
    store<u64>(end, move, MOVE);
    store<u64>(end, made, THREATS);
    store<u64>(end, replies, REPLIES);
  }
  if (empties === 3) return 0;
  if ((empties - 3) >> 1 < target) return (empties - 3) >> 1;
  if (-((empties - 2) >> 1) >= target) return -((empties - 2) >> 1);

  for (let child = first; child < end; child += 64) {
    const after = filled | load<u64>(child, MOVE);
    const bound = inline.always(followUpBound(theirs, after, load<u64>(child, THREATS), empties - 1, 1 - target));
    if (bound !== NO_BOUND) return -bound;
  }
  const near = empties - 2 * abs(target) < NEAR_DEPTH;
  for (let child = first; child < end; child += 64) {
    inline.always(locate(child, theirs, filled | load<u64>(child, MOVE), myLines, empties - 1, near));
    if (target <= 0 && load<u64>(child, LINES) === 0) return 0;
  }
  // No branch depends on these loads, so their cache misses overlap.
  for (let child = first; child < end; child += 64) {
    const bounds = inline.always(lookUp(load<usize>(child, BUCKET), load<u64>(child, KEY), load<u64>(child, HASH)));
    store<i32>(child, bounds, BOUNDS);
  }

  let best = -UNFINISHED;
  let untried = 0;
  for (let child = first; child < end; child += 64) {
    const bounds = load<i32>(child, BOUNDS);
    if (-upperOf(bounds) >= target) return -upperOf(bounds);
    if (-lowerOf(bounds) < target) {
      best = max(best, -lowerOf(bounds));
      store<i32>(child, TRIED, PROMISE);
      continue;
    }
    const move = load<u64>(child, MOVE);
    const promise =
      load<i32>(CELL_PROMISE + (ctz(move) as usize) * 4) +
      100 * count(load<u64>(child, THREATS) & ~(theirThreats << 1)) +
      100 * i32(upperOf(bounds) < 31) -
      240 * i32((myThreats & (move << 1)) !== 0) -
      9 * count(load<u64>(child, REPLIES));
    store<i32>(child, promise, PROMISE);
    untried++;
  }

  for (; untried > 0; untried--) {
    const child = inline.always(mostPromising(first, end));
    store<i32>(child, TRIED, PROMISE);
    const move = load<u64>(child, MOVE);
    const before = nodes;
    const result = search(
      theirs,
      filled | move,
      theirThreats & ~move,
      load<u64>(child, THREATS),
      load<u64>(child, LINES),
      load<u64>(child, REPLIES),
      empties - 1,
      1 - target,
    );
    if (result === UNFINISHED) return UNFINISHED;
    const known = load<i32>(child, BOUNDS);
    const bounds = result > -target ? withLower(known, result) : withUpper(known, result);
    const bucket = load<usize>(child, BUCKET);
    inline.always(remember(bucket, load<u64>(child, KEY), load<u64>(child, HASH), bounds, nodes - before));
    if (-result >= target) return -result;
    best = max(best, -result);
  }
  return best;
}

/** `search` for any position in which nobody has won, visiting at most `limit` nodes. */
export function probe(mine: u64, filled: u64, target: i32, limit: u32): i32 {
  const empties = count(BOARD ^ filled);
  const myThreats = threats(mine, filled);
  const theirThreats = threats(mine ^ filled, filled);
  const moves = safeMoves(filled, theirThreats);
  nodes = 0;
  budget = limit;
  if (playable(filled) & myThreats) return (empties + 1) >> 1;
  if (moves === 0) return -(empties >> 1);
  return search(mine, filled, myThreats, theirThreats, openLines(mine ^ filled), moves, empties, target);
}

/** How many nodes the last probe visited. */
export function visited(): u32 {
  return nodes;
}
