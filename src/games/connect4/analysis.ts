import { Board } from "./board.ts";
import type { Values } from "./solver/connect4-worker.ts";
import { positionOf, solverPool } from "./solver/pool.ts";
import { isSolvable, opposite, outcomeOf, type Range } from "./solver/scores.ts";

/** Nodes for one turn in the pool, which is short enough not to hold up a match against the computer. */
const SLICE = 1_500_000;
const MOST_SLICES = 100;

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

/** What each column was worth at each move of a game. It gets more exact for as long as it runs. */
export class Analysis {
  /** The position before each move. */
  readonly boards: readonly Board[];
  readonly values: (Values | undefined)[] = [];
  /** The move to work on first. */
  focus = 0;
  running = true;
  readonly #slices: number[];

  constructor(readonly game: Board) {
    this.boards = game.played.map((_, ply) => new Board(game, game.played.slice(0, ply)));
    this.#slices = this.boards.map(() => 0);
  }

  mistakeAt(ply: number): Mistake | undefined {
    const values = this.values[ply];
    const played = values?.[this.game.played[ply] ?? 0];
    if (!values || !played) return undefined;
    const [low, high] = bestOf(values);
    // Without the solver, all that is known of a column may be that it does not lose at once.
    const before = isSolvable(this.game) || low > 0 ? Math.sign(low) : Math.min(0, Math.sign(high));
    const after = isSolvable(this.game) ? outcomeOf(played) : played[1] < 0 ? -1 : undefined;
    return after !== undefined && after < before ? { ply, before, after } : undefined;
  }

  /** The last mistake, once no later move can turn out to be one. */
  get turningPoint(): Mistake | undefined {
    for (let ply = this.boards.length - 1; ply >= 0; ply--) {
      const mistake = this.mistakeAt(ply);
      if (mistake || !this.#isDone(ply, true)) return mistake;
    }
    return undefined;
  }

  isExact(ply: number): boolean {
    return this.values[ply]?.every((range) => !range || range[0] === range[1]) ?? false;
  }

  async run(signal: AbortSignal, progress: () => void): Promise<void> {
    this.running = true;
    for (let ply = this.#next(); ply !== undefined; ply = this.#next()) {
      const job = { ...positionOf(this.boards[ply] ?? this.game), known: this.values[ply], budget: SLICE };
      this.values[ply] = await solverPool.run("assess", job, signal);
      this.#slices[ply] = (this.#slices[ply] ?? 0) + 1;
      this.#passBack(ply);
      progress();
    }
    this.running = false;
  }

  /** What a position is worth is what the move that led to it was worth. */
  #passBack(ply: number): void {
    const values = this.values[ply];
    const earlier = this.values[ply - 1];
    const column = this.game.played[ply - 1] ?? 0;
    const old = earlier?.[column];
    if (!values || !earlier || !old) return;
    const [low, high] = opposite(bestOf(values));
    this.values[ply - 1] = earlier.with(column, [Math.max(low, old[0]), Math.min(high, old[1])]);
  }

  #isDone(ply: number, roughly: boolean): boolean {
    if ((this.#slices[ply] ?? 0) >= (isSolvable(this.game) ? MOST_SLICES : 1)) return true;
    if (!roughly) return this.isExact(ply);
    return this.values[ply]?.every((range) => !range || outcomeOf(range) !== undefined) ?? false;
  }

  /** From the end backwards, since later positions are cheaper and fill the table for earlier ones. */
  #next(): number | undefined {
    const plies = [...this.boards.keys()].reverse();
    if (this.focus < plies.length && !this.#isDone(this.focus, false)) return this.focus;
    return plies.find((ply) => !this.#isDone(ply, true));
  }
}
