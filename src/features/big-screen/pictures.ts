import { imageColors } from "../../art/sheet.ts";
import { memo } from "../../base/memo.ts";
import { graphemes, isSimple, printableJson } from "../../base/text.ts";
import { drawSpectated, type Spectating } from "../../runtime/duel-frame.ts";
import type { Match } from "../../runtime/match.ts";
import { BOLD, CLUSTER, CONTINUATION, Grid, INVERSE, type Size, SPACE } from "../../terminal/grid.ts";
import { Pane } from "../../terminal/pane.ts";
import { themeFor } from "../../ui/theme.ts";
import type { EncodedPicture, TextRun } from "./update.ts";

export const THEME = themeFor("dark", 24, false);
const PAPER = imageColors(0, THEME.background)[1];

/** Draws a match without the blank margin round them. The margin only ever shrinks, so the picture keeps still. */
export class AutoCrop {
  readonly #grid: Grid;
  #left = Infinity;
  #top = Infinity;
  #right = 0;
  #bottom = 0;

  constructor({ width, height }: Size) {
    this.#grid = new Grid(width, height);
  }

  draw(match: Match, extras?: Spectating): Grid {
    const grid = this.#grid;
    grid.clear(THEME.background);
    drawSpectated(new Pane(grid), THEME, match, extras);
    return this.crop(grid);
  }

  /** Crops a picture of the same size that was drawn elsewhere. */
  crop(grid: Grid): Grid {
    for (let cell = 0; cell < grid.glyphs.length; cell++) {
      const plain = grid.papers[cell] === THEME.background && !((grid.inks[cell] ?? 0) & INVERSE);
      if (plain && grid.glyphs[cell] === SPACE) continue;
      const x = cell % grid.width;
      const y = Math.floor(cell / grid.width);
      this.#left = Math.min(this.#left, x);
      this.#top = Math.min(this.#top, y);
      this.#right = Math.max(this.#right, x + 1);
      this.#bottom = Math.max(this.#bottom, y + 1);
    }
    if (this.#right === 0) return new Grid(1, 1);
    const picture = new Grid(this.#right - this.#left, this.#bottom - this.#top);
    for (let cell = 0; cell < picture.glyphs.length; cell++) {
      const from = (this.#top + Math.floor(cell / picture.width)) * grid.width + this.#left + (cell % picture.width);
      picture.glyphs[cell] = grid.glyphs[from] ?? SPACE;
      picture.inks[cell] = grid.inks[from] ?? 0;
      picture.papers[cell] = grid.papers[from] ?? 0;
      if (grid.glyphs[from] === CLUSTER) picture.clusters.set(cell, grid.textAt(from));
    }
    return picture;
  }
}

function runsOf(grid: Grid, y: number): TextRun[] {
  const { glyphs, inks, papers, width } = grid;
  const row = y * width;
  // An Indic syllable has several cells, and is drawn as one character.
  const joinsFormer = (cell: number): boolean =>
    cell < row + width &&
    !isSimple(grid.textAt(cell)) &&
    glyphs[cell - 1] !== CONTINUATION &&
    graphemes(grid.textAt(cell - 1) + grid.textAt(cell)).length === 1;
  const alone = (cell: number): boolean =>
    glyphs[cell] === CLUSTER || glyphs[cell + 1] === CONTINUATION || joinsFormer(cell + 1);
  const runs: TextRun[] = [];
  for (let first = row, end = row; first < row + width; first = end) {
    const ink = inks[first] ?? 0;
    const paper = papers[first] ?? 0;
    let text = grid.textAt(first);
    end = first + (glyphs[first + 1] === CONTINUATION ? 2 : 1);
    while (joinsFormer(end)) text += grid.textAt(end++);
    while (end < row + width && !alone(first) && !alone(end) && inks[end] === ink && papers[end] === paper)
      text += grid.textAt(end++);
    const [fg, bg] = imageColors(ink, paper || THEME.background);
    if (bg !== PAPER || text.trim() !== "") runs.push([first - row, y, end - first, text, fg, bg, ink & BOLD ? 1 : 0]);
  }
  return runs;
}

/** A grid as the JSON of a `Picture`. */
export const encodePicture = memo((grid: Grid): string => {
  const { width, height } = grid;
  const runs = Array.from({ length: height }, (_, y) => runsOf(grid, y)).flat();
  return printableJson({ width, height, paper: PAPER, runs } satisfies EncodedPicture);
});
