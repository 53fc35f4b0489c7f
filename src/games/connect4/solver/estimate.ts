import { type Board, DIRECTIONS } from "../board.ts";

/** A value beyond half of this is a forced win: this, less the plies until it. */
export const WIN = 1_000_000;
/** What a line of four cells is worth with that many of one's own pieces, and none of the opponent's. */
const WORTH = [0, 1, 7, 40, 0];

interface Estimate {
  readonly column: number;
  readonly value: number;
}

/** A board of any size on which moves can be taken back, with a running count of each line's pieces. */
class Lines {
  /** For the first player. */
  balance = 0;
  readonly heights: number[];
  readonly #through: number[][];
  readonly #pieces: Uint8Array;

  constructor(readonly board: Board) {
    const { rows, columns } = board;
    this.heights = new Array<number>(columns).fill(0);
    this.#through = Array.from({ length: rows * columns }, () => []);
    let lines = 0;
    for (let cell = 0; cell < rows * columns; cell++) {
      for (const [right, up] of DIRECTIONS) {
        const lastRow = Math.floor(cell / columns) + 3 * up;
        if ((cell % columns) + 3 * right >= columns || lastRow < 0 || lastRow >= rows) continue;
        for (let step = 0; step < 4; step++) this.#through[cell + step * (up * columns + right)]?.push(lines);
        lines++;
      }
    }
    this.#pieces = new Uint8Array(2 * lines);
    for (const [index, column] of board.played.entries()) this.change(column, index % 2, 1);
  }

  /** Adds (1) or takes back (-1) a piece, and returns whether a line is complete. */
  change(column: number, seat: number, step: 1 | -1): boolean {
    const height = this.heights[column] ?? 0;
    let four = false;
    let gain = 0;
    this.heights[column] = height + step;
    for (const line of this.#through[(step > 0 ? height : height - 1) * this.board.columns + column] ?? []) {
      const own = this.#pieces[2 * line + seat] ?? 0;
      const theirs = this.#pieces[2 * line + 1 - seat] ?? 0;
      if (theirs === 0) gain += (WORTH[own + step] ?? 0) - (WORTH[own] ?? 0);
      else if (own === 0 || own + step === 0) gain += step * (WORTH[theirs] ?? 0);
      this.#pieces[2 * line + seat] = own + step;
      four ||= own + step === 4;
    }
    this.balance += seat === 0 ? gain : -gain;
    return four;
  }
}

/** Whether a search that has visited this many positions must stop. */
type Limit = (nodes: number) => boolean;

export function within(milliseconds: number): Limit {
  const deadline = performance.now() + milliseconds;
  return () => performance.now() > deadline;
}

/** Each open column's value to the mover, searched a ply deeper at a time until either limit. */
export function estimate(board: Board, maxDepth: number, isSpent: Limit): Estimate[] {
  const lines = new Lines(board);
  const columns = board.openColumns;
  /** For each ply, the column that last refuted a move. */
  const killers: number[] = [];
  let nodes = 0;
  let late = false;

  const worthOf = (column: number, ply: number, depth: number, alpha: number, beta: number): number => {
    const seat = (board.turn + ply) % 2;
    if (++nodes % 1024 === 0 && ply > 1) late ||= isSpent(nodes);
    let value = beta;
    if (lines.change(column, seat, 1)) value = WIN - ply;
    else if (ply + 1 === board.empties) value = 0;
    else if (depth === 1) value = seat === 0 ? lines.balance : -lines.balance;
    else {
      const killer = killers[ply];
      for (let index = -1; index < columns.length && value > alpha && !late; index++) {
        const reply = index < 0 ? killer : columns[index];
        if (reply === undefined || (index >= 0 && reply === killer) || lines.heights[reply] === board.rows) continue;
        value = Math.min(value, -worthOf(reply, ply + 1, depth - 1, -value, -alpha));
        if (value <= alpha) killers[ply] = reply;
      }
    }
    lines.change(column, seat, -1);
    return value;
  };

  let estimates: Estimate[] = [];
  for (let depth = 1; depth <= Math.min(maxDepth, board.empties); depth++) {
    const deeper = columns.map((column) => ({ column, value: worthOf(column, 0, depth, -WIN, WIN) }));
    if (late) break;
    estimates = deeper;
  }
  return estimates;
}
