import { Board } from "./board.ts";
import type { Values } from "./solver/connect4-worker.ts";
import { positionOf, SLICE, solverPool } from "./solver/pool.ts";
import { isSolvable, type Range } from "./solver/scores.ts";
import { Verdict } from "./solver/verdict.ts";

/** Nodes for one position, after which it is left as it is. */
const MAX_NODES = 150_000_000;

function bestOf(values: Values): Range {
  const ranges = values.filter((range) => range !== undefined);
  return [Math.max(...ranges.map(([low]) => low)), Math.max(...ranges.map(([, high]) => high))];
}

/** A move after which the mover could get less than before: 1 is a win, 0 a draw and -1 a loss. */
export interface Mistake {
  readonly ply: number;
  readonly before: number;
  readonly after: number;
}

/** A game's mistakes, and then what each column was worth at the move that is looked at. */
export class Analysis {
  /** The position before each move. */
  readonly boards: readonly Board[];
  readonly values: (Values | undefined)[] = [];
  /** The move to work on first. */
  focus = 0;
  running = true;
  /** A board that is too large for the solver has none, and its mistakes come from the columns' values. */
  readonly verdict: Verdict | undefined;
  readonly #slices: number[];
  #judged = false;

  constructor(readonly game: Board) {
    this.boards = game.played.map((_, ply) => new Board(game, game.played.slice(0, ply)));
    this.verdict = isSolvable(game) ? new Verdict(game) : undefined;
    this.#slices = this.boards.map(() => 0);
  }

  mistakeAt(ply: number): Mistake | undefined {
    const effect = this.verdict ? this.verdict.effectOf(ply) : this.#estimatedEffectOf(ply);
    return effect && effect.after < effect.before ? { ply, ...effect } : undefined;
  }

  /** The last mistake. Moves are judged from the end backwards, so no later one can turn out to be a mistake. */
  get turningPoint(): Mistake | undefined {
    return this.mistakeAt(this.boards.findLastIndex((_, ply) => this.mistakeAt(ply)));
  }

  /** The share of the moves that have been judged. It is 1 when no more will be. */
  get progress(): number {
    if (this.verdict) return this.#judged ? 1 : this.verdict.progress;
    return 1 - this.#slices.filter((count) => count === 0).length / Math.max(1, this.#slices.length);
  }

  isExact(ply: number): boolean {
    return this.values[ply]?.every((range) => !range || range[0] === range[1]) ?? false;
  }

  async run(signal: AbortSignal, progress: () => void): Promise<void> {
    this.running = true;
    if (!this.#judged) await this.verdict?.work(MAX_NODES, signal, progress);
    this.#judged = true;
    progress();
    for (let ply = this.#next(); ply !== undefined; ply = this.#next()) {
      const job = { ...positionOf(this.boards[ply] ?? this.game), known: this.values[ply], budget: SLICE };
      this.values[ply] = await solverPool.run("assess", job, signal);
      this.#slices[ply] = (this.#slices[ply] ?? 0) + 1;
      progress();
    }
    this.running = false;
  }

  /** Without the solver, all that is known of a column may be that it does not lose at once. */
  #estimatedEffectOf(ply: number): Omit<Mistake, "ply"> | undefined {
    const values = this.values[ply];
    const played = values?.[this.game.played[ply] ?? 0];
    if (!values || !played || played[1] >= 0) return undefined;
    const [low, high] = bestOf(values);
    return { before: low > 0 ? 1 : Math.min(0, Math.sign(high)), after: -1 };
  }

  #next(): number | undefined {
    const spent = SLICE * (this.#slices[this.focus] ?? Infinity);
    if (this.verdict) return spent < MAX_NODES && !this.isExact(this.focus) ? this.focus : undefined;
    const last = this.#slices.lastIndexOf(0);
    return last < 0 ? undefined : last;
  }
}
