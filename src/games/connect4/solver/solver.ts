import { readAsset } from "../../../base/assets.ts";
import type { Board, BoardSize } from "../board.ts";
import type { Choice } from "./book.ts";
import { isStandard } from "./levels.ts";
import { fullRange, type Range } from "./scores.ts";

interface Kernel {
  probe(mine: bigint, filled: bigint, target: number, limit: number): number;
  visited(): number;
  capacity(): number;
  clear(): void;
  grow(): void;
}

/** Node has this, but its types only come with those of a browser. */
declare const WebAssembly: {
  Module: new (bytes: Uint8Array) => object;
  Instance: new (module: object, imports: object) => { readonly exports: Kernel };
};

const UNFINISHED = 1000;
/** The table doubles when a position has taken this many nodes for each of its entries. */
const CROWDING = 2;

function bitboardsOf(board: Board): [mine: bigint, filled: bigint] {
  let mine = 0n;
  let filled = 0n;
  for (const column of board.played) {
    mine ^= filled;
    filled |= filled + (1n << BigInt(column * (board.rows + 1)));
  }
  return [mine, filled];
}

/** Exact scores for one size of board. Its table lasts from one position to the next. */
export class Solver {
  /** The nodes that may still be visited. When they run out, answers are left open. */
  budget = Infinity;
  readonly #kernel: Kernel;
  #spent = 0;

  constructor(readonly size: BoardSize) {
    const module = new WebAssembly.Module(readAsset(isStandard(size) ? "connect4-standard.wasm" : "connect4.wasm"));
    const imports = { board: { rows: size.rows, columns: size.columns } };
    this.#kernel = new WebAssembly.Instance(module, imports).exports;
    this.forget();
  }

  forget(): void {
    this.#kernel.clear();
  }

  /** Narrows down the mover's score until it is exact, or the budget runs out. */
  narrow(board: Board, known = fullRange(board)): Range {
    const position = bitboardsOf(board);
    let [low, high] = known;
    this.#spent = 0;
    while (low < high) {
      // From both ends inwards: a quick win is cheap to find, and each step in costs several times the last.
      const target = high >= -low ? Math.max(low + 1, high - 2) : Math.min(high, low + 3);
      const bound = this.#probe(position, target);
      if (bound === undefined) break;
      if (bound >= target) low = bound;
      else high = bound;
    }
    return [low, high];
  }

  /** Narrows it down to a win, a draw or a loss, which is cheaper in a long game. */
  outcome(board: Board, known = fullRange(board)): Range {
    let [low, high] = known;
    for (const target of [1, 0]) {
      const bound = low < target && target <= high ? this.#probe(bitboardsOf(board), target) : undefined;
      if (bound !== undefined && bound >= target) low = bound;
      else if (bound !== undefined) high = bound;
    }
    return [low, high];
  }

  /** The score, and of the moves that keep it the one nearest the middle. The table's contents change neither. */
  best(board: Board, knownRange = fullRange): Choice | undefined {
    const [score, high] = this.narrow(board, knownRange(board));
    if (score < high) return undefined;
    const columns = board.openColumns;
    for (const column of columns) {
      const next = board.after(column);
      if (next.won || column === columns.at(-1)) return { column, score };
      const [least, most] = knownRange(next);
      if (least > -score) continue;
      const bound = most <= -score ? most : this.#probe(bitboardsOf(next), 1 - score);
      if (bound === undefined) break;
      if (bound <= -score) return { column, score };
    }
    return undefined;
  }

  #probe([mine, filled]: [bigint, bigint], target: number): number | undefined {
    const kernel = this.#kernel;
    // A probe that is cut short starts again from what the table has kept.
    for (let slice = CROWDING * kernel.capacity(); this.budget > 0; slice = Math.min(2 * slice, 2 ** 31 - 1)) {
      while (this.#spent >= CROWDING * kernel.capacity()) {
        const before = kernel.capacity();
        kernel.grow();
        if (kernel.capacity() === before) break;
      }
      const bound = kernel.probe(mine, filled, target, Math.min(slice, this.budget));
      this.#spent += kernel.visited();
      this.budget -= kernel.visited();
      if (bound !== UNFINISHED) return bound;
    }
    return undefined;
  }
}
