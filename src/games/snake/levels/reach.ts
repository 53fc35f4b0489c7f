import { type Field, HEADINGS, ICE, neighbour, OPPOSITE, WALL } from "../field.ts";

/**
 * The cells that a snake can get to from this one, sliding on ice and never turning back. Those that it could not leave
 * again, such as dead ends, are left out, unless there are no others.
 */
export function reachable(field: Field, start: number): Int32Array {
  const { cells } = field;
  // A way is a cell with the heading that it was entered in: 4 * cell + heading.
  const seen = new Uint8Array(4 * cells.length);
  const exits = new Uint8Array(4 * cells.length);
  const ways = new Int32Array(4 * cells.length);
  const mayTurn = (cell: number, from: number, to: number): boolean =>
    (cells[cell] ?? 0) & ICE ? to === from : to !== (from ^ 1);
  let count = 0;
  for (; count < 4; count++) {
    ways[count] = 4 * start + count;
    seen[4 * start + count] = 1;
  }
  for (let index = 0; index < count; index++) {
    const way = ways[index] ?? 0;
    for (let to = 0; to < 4; to++) {
      const next = neighbour(field, way >> 2, HEADINGS[to] ?? "R");
      if ((cells[next] ?? 0) & WALL || !mayTurn(way >> 2, way & 3, to)) continue;
      exits[way] = (exits[way] ?? 0) + 1;
      if (seen[4 * next + to] === 0) ways[count++] = 4 * next + to;
      seen[4 * next + to] = 1;
    }
  }
  const doomed = Array.from(ways.subarray(0, count).filter((way) => exits[way] === 0));
  for (const way of doomed) {
    const before = neighbour(field, way >> 2, OPPOSITE[HEADINGS[way & 3] ?? "R"]);
    for (let from = 0; from < 4 && !((cells[way >> 2] ?? 0) & WALL); from++) {
      const earlier = 4 * before + from;
      if (!seen[earlier] || !mayTurn(before, from, way & 3)) continue;
      exits[earlier] = (exits[earlier] ?? 0) - 1;
      if (exits[earlier] === 0) doomed.push(earlier);
    }
  }
  // The start has ways of its own that nothing leads to, so it counts only if all cells do.
  const within = (marks: Uint8Array): Int32Array => {
    const words = new Uint32Array(marks.buffer);
    return Int32Array.from(cells.keys()).filter((cell) => words[cell] !== 0 && (marks === seen || cell !== start));
  };
  const safe = within(exits);
  return safe.length > 0 ? safe : within(seen);
}
