// AssemblyScript. What the mover can get at best against an opponent who only ever answers in the same column.
// That opponent gets every second cell, counted down from the top. Where a column has an odd number of empty cells,
// its lowest is a spare, and a move to one spare is answered on another.
import { above, BOARD, BOTTOM, COLUMN, count, hasFour, lineStarts, playable, ROWS, STRIDE } from "./board";

export const NO_BOUND: i32 = 99;

const ANSWERED: u64 = BOTTOM * (((u64.MAX_VALUE / 3) << (((ROWS - 1) & 1) as u64)) & COLUMN);
/** The step of each direction, a byte each. */
const STEPS: u64 = STRIDE | ((STRIDE - 1) << 8) | ((STRIDE + 1) << 16) | (1 << 24);
/** For each direction and first cell, a line with all the cells under it. */
const FOOTINGS = memory.data(4 * 64 * 8, 8);

for (let direction: u64 = 0; direction < 4; direction++) {
  for (let first: u64 = 0; first < 64; first++) {
    let footing: u64 = 0;
    for (let index: u64 = 0; index < 4; index++) {
      const cell = first + index * ((STEPS >> (8 * direction)) & 255);
      footing |= ((2 as u64) << cell) - ((1 as u64) << (cell - (cell % STRIDE)));
    }
    store<u64>(FOOTINGS + (((direction * 64 + first) * 8) as usize), footing);
  }
}

/** An upper bound on the mover's score that is below `target`, or NO_BOUND. */
export function followUpBound(mine: u64, filled: u64, theirThreats: u64, empties: i32, target: i32): i32 {
  const open = inline.always(playable(filled));
  let answered = ANSWERED;
  if (empties & 1) {
    // One spare has no partner. Its column can do without, if answering there leads to a win before the top.
    const stoppers = theirThreats & inline.always(above(open & ANSWERED)) & ~ANSWERED;
    if (stoppers === 0) return NO_BOUND;
    answered ^= COLUMN << ((ctz(stoppers) / STRIDE) * STRIDE);
  }
  const empty = BOARD ^ filled;
  const theirs = filled ^ mine;
  const spares = open & answered;
  const given = answered & empty & ~open;
  const unreached = inline.always(above(theirThreats & given));
  const theyWin = inline.always(hasFour(theirs | given));
  let bound = theyWin ? -1 - (count(unreached) >> 1) : 0;
  if (bound >= target) return NO_BOUND;

  const possible = (mine | (empty & ~given)) & ~unreached;
  let partners: u64 = 0;
  for (let direction: u64 = 0; direction < 4; direction++) {
    const step = (STEPS >> (8 * direction)) & 255;
    for (let starts = inline.always(lineStarts(possible, step)); starts; starts &= starts - 1) {
      const needed = load<u64>(FOOTINGS + (((direction * 64 + ctz(starts)) * 8) as usize)) & empty;
      // The answers on the way up to this line complete one of theirs first.
      if (theyWin && inline.always(hasFour(theirs | (needed & given)))) continue;
      const first = starts & (0 - starts);
      const half = first | (first << step);
      const ownSpares = (half | (half << (2 * step))) & spares;
      if (count(ownSpares) === 2 && (partners === 0 || partners === ownSpares)) {
        partners = ownSpares;
        continue;
      }
      const moves = count(needed & ~answered) + max(count(ownSpares), (count(needed & spares) + 1) >> 1);
      bound = max(bound, (empties + 3 - 2 * moves) >> 1);
      if (bound >= target) return NO_BOUND;
    }
  }
  return bound;
}
