import { asciiFor } from "./ascii.ts";
import { type Color, DEFAULT_COLOR, type Depth } from "./color.ts";
import { CLUSTER, CONTINUATION, Grid, SPACE } from "./grid.ts";
import { Output } from "./output.ts";
import type { Pane } from "./pane.ts";
import type { Patch } from "./patch.ts";
import { Pen } from "./pen.ts";
import type { SharedCells } from "./shared-cells.ts";

/** One frame is made at a time, so all painters share this. */
const output = new Output();

/** Tracks what a terminal shows, and encodes each new grid as the difference from that. */
export class Painter implements Patch {
  #shown: Grid | undefined;
  readonly #pen: Pen;

  constructor(
    readonly depth: Depth,
    readonly ascii: boolean,
  ) {
    this.#pen = new Pen(output, depth, ascii);
  }

  /** Forgets what the terminal shows, so that the next frame is complete. */
  forget(): void {
    this.#shown = undefined;
  }

  /** The bytes for the next frame, which expect line wrapping to be off. */
  paint(grid: Grid): string {
    output.clear();
    let shown = this.#shown;
    if (shown?.width !== grid.width || shown.height !== grid.height) {
      shown = this.#shown = new Grid(grid.width, grid.height);
      this.#pen.reset();
      output.ascii("\x1b[0m\x1b[2J");
    }
    for (let y = 0; y < grid.height; y++) this.#paintRow(grid, shown, y, 0, grid.width);
    const text = output.toString();
    if (text !== "") shown.copyFrom(grid);
    return text;
  }

  /** The bytes for what the screen's `update` draws, or nothing if a whole frame is needed. */
  patch(screen: { update?(patch: Patch): boolean }): Buffer | undefined {
    output.clear();
    return this.#shown && screen.update?.(this) ? output.take() : undefined;
  }

  cell(x: number, y: number, glyph: number, ink: number, paper: Color): void {
    if (!this.#shown) return;
    const { glyphs, inks, papers, width } = this.#shown;
    const index = y * width + x;
    if (glyphs[index] === glyph && inks[index] === ink && papers[index] === paper) return;
    glyphs[index] = glyph;
    inks[index] = ink;
    papers[index] = paper;
    this.#pen.put(x, y, glyph, ink, paper, width);
  }

  shared(cells: SharedCells, from: number, to: number): void {
    if (!this.#shown) return;
    cells.write(this.#pen, this.#shown.width, from, to);
    cells.drawOn(this.#shown, from, to);
  }

  area(pane: Pane, paper: Color, draw: (pane: Pane) => void): void {
    const shown = this.#shown;
    const { grid, left } = pane;
    if (!shown) return;
    pane.fill(" ", { bg: paper });
    draw(pane);
    for (let y = pane.top; y < pane.top + pane.height; y++) {
      this.#paintRow(grid, shown, y, left, left + pane.width);
      shown.copyCells(grid, y * grid.width + left, pane.width);
    }
  }

  #paintRow(grid: Grid, shown: Grid, y: number, from: number, to: number): void {
    const { glyphs, inks, papers, width } = grid;
    const { glyphs: oldGlyphs, inks: oldInks, papers: oldPapers } = shown;
    const pen = this.#pen;
    let repaintUntil = 0;
    for (let x = from, index = y * width + from; x < to; x++, index++) {
      const glyph = glyphs[index];
      const same = glyph === oldGlyphs[index] && inks[index] === oldInks[index] && papers[index] === oldPapers[index];
      if (same && x >= repaintUntil && (glyph !== CLUSTER || grid.textAt(index) === shown.textAt(index))) continue;
      if (glyph === CONTINUATION) continue;
      const wide = glyphs[index + 1] === CONTINUATION;
      pen.moveTo(x, y);
      pen.style(inks[index] ?? DEFAULT_COLOR, papers[index] ?? DEFAULT_COLOR, glyph === SPACE);
      // The old character may have been wide, and a terminal blanks its other half in a colour of its own choice.
      if (oldGlyphs[index + (wide ? 2 : 1)] === CONTINUATION) repaintUntil = Math.max(repaintUntil, x + 3);
      if (this.ascii) {
        output.ascii(asciiFor(grid.textAt(index)).repeat(wide ? 2 : 1));
        pen.x += wide ? 2 : 1;
      } else if (wide || glyph === CLUSTER) {
        // Terminals disagree about the width of these. Blank both cells, set the cursor again, and repaint
        // whatever a cluster drawn in pieces may have run over.
        const text = grid.textAt(index);
        output.text(wide ? `  \x1b[${x + 1}G${text}` : text);
        pen.x = -1;
        if (glyph === CLUSTER) repaintUntil = x + 2 * text.length;
      } else {
        output.codePoint(glyph ?? SPACE);
        pen.x++;
      }
      if (pen.x >= width) pen.x = -1;
    }
  }
}
