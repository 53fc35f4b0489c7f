import { type Field, ICE, WALL } from "../field.ts";

/**
 * One-way lanes over a rectangle: rows go left and right in turn, and columns down and up. Each cell has two ways on,
 * at `2 * cell` and `2 * cell + 1`, which at an edge are the same.
 *
 * A snake that keeps to them is never trapped. The two cells that a cell leads to are led to by only one other cell. So
 * if the head finds one of them taken by its body, the other is free, or is the tail, which is leaving.
 */
export type Lanes = Int32Array;

/** An odd last row or column is taken in by detours from the lane beside it. */
function lanesOver(stride: number, origin: number, width: number, height: number): Lanes {
  const lanes = new Int32Array(2 * (origin + stride * height));
  const at = (x: number, y: number): number => origin + y * stride + x;
  const chain = (...cells: number[]): void => {
    for (const [index, cell] of cells.slice(0, -1).entries()) lanes.fill(cells[index + 1] ?? 0, 2 * cell, 2 * cell + 2);
  };
  const columns = width & ~1;
  const rows = height & ~1;
  for (let y = 0; y < rows; y++) {
    for (let x = 0; x < columns; x++) {
      const across = x + (y % 2 ? 1 : -1);
      const down = y + (x % 2 ? -1 : 1);
      const sideways = across >= 0 && across < columns ? at(across, y) : undefined;
      const upright = down >= 0 && down < rows ? at(x, down) : undefined;
      lanes[2 * at(x, y)] = sideways ?? upright ?? 0;
      lanes[2 * at(x, y) + 1] = upright ?? sideways ?? 0;
    }
  }
  for (let x = 0; x < columns && rows < height; x += 2)
    chain(at(x, rows - 1), at(x, rows), at(x + 1, rows), at(x + 1, rows - 1));
  for (let y = 0; y < rows && columns < width; y += 2)
    chain(at(columns - 1, y + 1), at(columns, y + 1), at(columns, y), at(columns - 1, y));
  // With both sides odd, no round trip has every cell. The corner can take the place of its diagonal neighbour.
  if (rows < height && columns < width) {
    chain(at(columns, rows), at(columns, rows - 1));
    lanes[2 * at(columns - 1, rows) + 1] = at(columns, rows);
  }
  return lanes;
}

/** The lanes of a field whose open cells are a plain rectangle, at least two cells each way. */
export function lanesOf({ width, cells }: Field): Lanes | undefined {
  const isOpen = (flags: number): boolean => !(flags & WALL);
  const first = cells.findIndex(isOpen);
  const last = cells.findLastIndex(isOpen);
  const left = first % width;
  const right = last % width;
  const columns = right - left + 1;
  const rows = Math.floor(last / width) - Math.floor(first / width) + 1;
  const inside = (cell: number): boolean =>
    cell >= first && cell <= last && cell % width >= left && cell % width <= right;
  const plain = cells.every((flags, cell) => isOpen(flags) === inside(cell) && !(flags & ICE));
  return plain && columns >= 2 && rows >= 2 ? lanesOver(width, first, columns, rows) : undefined;
}
