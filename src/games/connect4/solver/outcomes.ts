// The outcome of every position of the standard board after at most eight moves.
//
// The file has a line for each shape of the pile, mirror images left out: the heights of the columns, and then a sign
// for each way to colour those pieces. A sign is the outcome for the first player: `+`, `=` or `-`. A `.` is a colouring
// that no game reaches, or in which somebody has already won.
import type { Board } from "../board.ts";

export const LAST_BOOK_PLY = 8;

const SIGNS = "-=+";

function choose(count: number, taken: number): number {
  return taken === 0 ? 1 : (choose(count - 1, taken - 1) * count) / taken;
}

/** The line of a position, and its place there. Colourings are numbered by where the second player's pieces are. */
function slotOf(board: Board): { shape: string; index: number } {
  const columns = [...board.heights.keys()];
  const mirrored = board.heights.toReversed().join("");
  const shape = board.heights.join("");
  const flipped = mirrored < shape;
  let index = 0;
  let pieces = 0;
  let seconds = 0;
  for (const column of flipped ? columns.reverse() : columns) {
    for (let row = 0; row < (board.heights[column] ?? 0); row++, pieces++)
      if (board.owner(column, row) === 1) index += choose(pieces, ++seconds);
  }
  return { shape: flipped ? mirrored : shape, index };
}

function turnedToMover(board: Board, outcome: number): number {
  return board.turn === 0 ? outcome : 0 - outcome;
}

export class OutcomeBook {
  readonly #lines = new Map<string, string>();

  constructor(text = "") {
    for (const [, shape = "", signs = ""] of text.matchAll(/^(\d+) (\S+)/gm)) this.#lines.set(shape, signs);
  }

  /** 1, 0 or -1 for the mover. */
  get(board: Board): number | undefined {
    if (board.played.length > LAST_BOOK_PLY) return undefined;
    const { shape, index } = slotOf(board);
    const found = SIGNS.indexOf(this.#lines.get(shape)?.[index] ?? ".");
    return found < 0 ? undefined : turnedToMover(board, found - 1);
  }

  set(board: Board, outcome: number): void {
    const pieces = board.played.length;
    const sign = SIGNS.charAt(turnedToMover(board, outcome) + 1);
    // A symmetric shape has places for both a position and its mirror image.
    for (const { shape, index } of [slotOf(board), slotOf(board.mirrored())]) {
      const line = this.#lines.get(shape) ?? ".".repeat(choose(pieces, pieces >> 1));
      this.#lines.set(shape, line.slice(0, index) + sign + line.slice(index + 1));
    }
  }

  toString(): string {
    return [...this.#lines]
      .map(([shape, signs]) => `${shape} ${signs}\n`)
      .sort()
      .join("");
  }
}
