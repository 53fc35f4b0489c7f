// AssemblyScript. A bitboard has a column after another, each from the bottom up, with a spare bit on top.

declare const rows: i32;
declare const columns: i32;

/** The standard board is compiled apart, with its size as constants. */
export const ROWS: i32 = isDefined(STANDARD) ? 6 : rows;
export const COLUMNS: i32 = isDefined(STANDARD) ? 7 : columns;
export const STRIDE: u64 = (ROWS + 1) as u64;
export const COLUMN: u64 = ((1 as u64) << (ROWS as u64)) - 1;
export const BOTTOM: u64 = (u64.MAX_VALUE >> (64 - STRIDE * (COLUMNS as u64))) / (2 * COLUMN + 1);
export const BOARD: u64 = BOTTOM * COLUMN;

export function count(cells: u64): i32 {
  return popcnt(cells) as i32;
}

export function playable(filled: u64): u64 {
  return (filled + BOTTOM) & BOARD;
}

/** The cells over the lowest of these in each column. */
export function above(cells: u64): u64 {
  const capped = cells | (BOTTOM << (ROWS as u64));
  return ~((capped - BOTTOM) ^ capped) & BOARD;
}

function threatsAlong(stones: u64, step: u64): u64 {
  const before = (stones << step) & (stones << (2 * step));
  const after = (stones >> step) & (stones >> (2 * step));
  return (before & ((stones << (3 * step)) | (stones >> step))) | (after & ((stones >> (3 * step)) | (stones << step)));
}

/** The empty cells that would give these stones four in a line. */
export function threats(stones: u64, filled: u64): u64 {
  const upright = (stones << 1) & (stones << 2) & (stones << 3);
  const level = inline.always(threatsAlong(stones, STRIDE));
  const slanted = inline.always(threatsAlong(stones, STRIDE - 1) | threatsAlong(stones, STRIDE + 1));
  return (upright | level | slanted) & (BOARD ^ filled);
}

/** The first cell of each line of four within these cells. */
export function lineStarts(cells: u64, step: u64): u64 {
  const pairs = cells & (cells >> step);
  return pairs & (pairs >> (2 * step));
}

export function hasFour(cells: u64): bool {
  const straight = inline.always(lineStarts(cells, 1) | lineStarts(cells, STRIDE));
  return (straight | inline.always(lineStarts(cells, STRIDE - 1) | lineStarts(cells, STRIDE + 1))) !== 0;
}

function linesAlong(cells: u64, step: u64): u64 {
  const starts = inline.always(lineStarts(cells, step));
  const halves = starts | (starts << step);
  return halves | (halves << (2 * step));
}

/** The cells of all the lines that are still open to a player whose opponent has these stones. */
export function openLines(opponent: u64): u64 {
  const cells = BOARD ^ opponent;
  const straight = inline.always(linesAlong(cells, 1) | linesAlong(cells, STRIDE));
  return straight | inline.always(linesAlong(cells, STRIDE - 1) | linesAlong(cells, STRIDE + 1));
}

/** The moves that do not let the opponent win at once. */
export function safeMoves(filled: u64, opponentThreats: u64): u64 {
  const moves = inline.always(playable(filled));
  const forced = moves & opponentThreats;
  if (forced & (forced - 1)) return 0;
  return (forced ? forced : moves) & ~(opponentThreats >> 1);
}

export function mirror(cells: u64): u64 {
  let mirrored: u64 = 0;
  for (let column = 0; column < COLUMNS; column++) {
    mirrored = (mirrored << STRIDE) | ((cells >> ((column as u64) * STRIDE)) & (2 * COLUMN + 1));
  }
  return mirrored;
}
