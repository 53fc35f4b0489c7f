import { crop } from "../../art/cell.ts";
import { Listeners } from "../../base/listeners.ts";
import { CLUSTER, Grid, SPACE } from "../../terminal/grid.ts";

/** The earlier contents of some cells, as four numbers each: index, glyph, ink and paper. */
interface Change {
  readonly cells: Int32Array;
  readonly clusters: ReadonlyMap<number, string>;
}

/** An undo step. A resize stores the whole grid. */
type Step = Change | Grid;

function copyOf(grid: Grid): Grid {
  const copy = new Grid(grid.width, grid.height);
  copy.copyFrom(grid);
  return copy;
}

function differences(from: Grid, to: Grid): Change {
  const cells: number[] = [];
  const clusters = new Map<number, string>();
  const { glyphs, inks, papers } = to;
  for (let index = 0; index < glyphs.length; index++) {
    const glyph = glyphs[index] ?? SPACE;
    const same =
      glyph === from.glyphs[index] && inks[index] === from.inks[index] && papers[index] === from.papers[index];
    if (same && (glyph !== CLUSTER || from.textAt(index) === to.textAt(index))) continue;
    cells.push(index, glyph, inks[index] ?? 0, papers[index] ?? 0);
    if (glyph === CLUSTER) clusters.set(index, to.textAt(index));
  }
  return { cells: Int32Array.from(cells), clusters };
}

function cellsIn(step: Step): number {
  return step instanceof Grid ? step.glyphs.length : step.cells.length / 4;
}

/** A picture with its undo history. Change `grid`, or replace it, and then `commit` or `revert`. */
export class Drawing {
  grid: Grid;
  /** As of the last commit. */
  committed: Grid;
  /** The code point that takes the place of spaces. */
  filler = SPACE;
  readonly changes = new Listeners();
  readonly #undo: Step[] = [];
  readonly #redo: Step[] = [];
  #remembered = 0;
  #forgetful = false;

  /** The oldest steps are forgotten once the history has more than `memory` cells. */
  constructor(
    grid: Grid,
    readonly memory: number,
  ) {
    this.grid = grid;
    this.committed = copyOf(grid);
  }

  /** Crops or extends the grid at the right and the bottom. */
  resize(width: number, height: number): void {
    if (width !== this.grid.width || height !== this.grid.height)
      this.grid = crop(this.grid, { x: 0, y: 0, width, height });
  }

  revert(): void {
    if (this.#resized) this.grid = copyOf(this.committed);
    else this.grid.copyFrom(this.committed);
  }

  /** Whether every change has been undone. */
  get pristine(): boolean {
    return this.#undo.length === 0 && !this.#forgetful;
  }

  /** The picture as a commit would leave it, if that differs from the last. */
  unfinished(): Grid | undefined {
    if (!this.#resized && cellsIn(differences(this.committed, this.grid)) === 0) return undefined;
    const grid = copyOf(this.grid);
    this.#fill(grid);
    return grid;
  }

  commit(): void {
    this.#fill(this.grid);
    const step = this.#takeStep();
    if (cellsIn(step) === 0) return;
    this.#redo.length = 0;
    this.#pushUndo(step);
    this.changes.emit();
  }

  undo(): void {
    const step = this.#undo.pop();
    if (!step) return;
    this.#remembered -= cellsIn(step);
    this.#redo.push(this.#apply(step));
    this.changes.emit();
  }

  redo(): void {
    const step = this.#redo.pop();
    if (!step) return;
    this.#pushUndo(this.#apply(step));
    this.changes.emit();
  }

  forgetRedo(): void {
    this.#redo.length = 0;
  }

  #fill({ glyphs }: Grid): void {
    if (this.filler === SPACE) return;
    for (let index = glyphs.indexOf(SPACE); index >= 0; index = glyphs.indexOf(SPACE, index + 1))
      glyphs[index] = this.filler;
  }

  get #resized(): boolean {
    return this.grid.width !== this.committed.width || this.grid.height !== this.committed.height;
  }

  #pushUndo(step: Step): void {
    this.#undo.push(step);
    this.#remembered += cellsIn(step);
    while (this.#remembered > this.memory && this.#undo.length > 1) {
      this.#remembered -= cellsIn(this.#undo.shift() ?? step);
      this.#forgetful = true;
    }
  }

  /** Commits the grid, and returns the step that undoes the change. */
  #takeStep(): Step {
    const step = this.#resized ? this.committed : differences(this.grid, this.committed);
    if (this.#resized) this.committed = copyOf(this.grid);
    else this.committed.copyFrom(this.grid);
    return step;
  }

  #apply(step: Step): Step {
    this.revert();
    if (step instanceof Grid) this.grid = step;
    else {
      for (let at = 0; at < step.cells.length; at += 4) {
        const [index = 0, glyph = SPACE, ink = 0, paper = 0] = step.cells.subarray(at, at + 4);
        this.grid.glyphs[index] = glyph;
        this.grid.inks[index] = ink;
        this.grid.papers[index] = paper;
      }
      for (const [index, text] of step.clusters) this.grid.clusters.set(index, text);
    }
    return this.#takeStep();
  }
}
