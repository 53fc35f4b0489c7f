import { type Color, DEFAULT_COLOR, type Depth } from "./color.ts";
import { CLUSTER, CONTINUATION, Grid, SPACE } from "./grid.ts";
import { Output } from "./output.ts";
import { Pane } from "./pane.ts";
import { Pen } from "./pen.ts";

/** The grid in which `difference` draws the new area above the old area. It grows as needed. */
let scratch = new Grid(0, 0);

/** A narrow character, with the output's length and the pen's state after it was encoded. */
class EncodedCell {
  x = 0;
  y = 0;
  glyph = 0;
  ink = 0;
  paper = 0;
  end = 0;
  penX = 0;
  penInk = 0;
}

/**
 * Changed cells, encoded once for many terminals. A cell's bytes depend on the cursor and style before it, so each
 * terminal encodes cells itself until its pen matches the shared pen, usually after one cell, and then copies the rest.
 */
export class SharedCells {
  count = 0;
  readonly #pen: Pen;
  /** Reused for each frame, so only the first `count` entries are valid. */
  readonly #cells: EncodedCell[] = [];

  constructor(
    readonly width: number,
    depth: Depth,
    ascii: boolean,
  ) {
    this.#pen = new Pen(new Output(), depth, ascii);
  }

  clear(): void {
    this.count = 0;
    this.#pen.output.clear();
  }

  cell(x: number, y: number, glyph: number, ink: number, paper: Color): void {
    const pen = this.#pen;
    pen.put(x, y, glyph, ink, paper, this.width);
    if (this.count === this.#cells.length) this.#cells.push(new EncodedCell());
    const cell = this.#cells[this.count++] as EncodedCell;
    cell.x = x;
    cell.y = y;
    cell.glyph = glyph;
    cell.ink = ink;
    cell.paper = paper;
    cell.end = pen.output.length;
    cell.penX = pen.x;
    cell.penInk = pen.ink;
  }

  /**
   * Adds the cells in which two drawings of an area differ. If either has a wide or composed character, it adds nothing and
   * returns false.
   */
  difference(area: Pane, paper: Color, drawOld: (pane: Pane) => void, drawNew: (pane: Pane) => void): boolean {
    const { width, height } = area;
    if (scratch.width < width || scratch.height < 2 * height)
      scratch = new Grid(Math.max(scratch.width, width), Math.max(scratch.height, 2 * height));
    const { glyphs, inks, papers } = scratch;
    const size = height * scratch.width;
    new Pane(scratch, 0, 0, scratch.width, 2 * height).fill(" ", { bg: paper });
    drawOld(new Pane(scratch, 0, height, width, height));
    drawNew(new Pane(scratch, 0, 0, width, height));
    for (let index = 0; index < 2 * size; index++)
      if (glyphs[index] === CLUSTER || glyphs[index] === CONTINUATION) return false;
    for (let y = 0; y < height; y++) {
      for (let x = 0, now = y * scratch.width, old = size + now; x < width; x++, now++, old++) {
        if (glyphs[now] !== glyphs[old] || inks[now] !== inks[old] || papers[now] !== papers[old])
          this.cell(
            area.left + x,
            area.top + y,
            glyphs[now] ?? SPACE,
            inks[now] ?? DEFAULT_COLOR,
            papers[now] ?? DEFAULT_COLOR,
          );
      }
    }
    return true;
  }

  drawOn({ glyphs, inks, papers, width }: Grid, from: number, to: number): void {
    for (let next = from; next < to; next++) {
      const { x, y, glyph, ink, paper } = this.#cells[next] as EncodedCell;
      const index = y * width + x;
      glyphs[index] = glyph;
      inks[index] = ink;
      papers[index] = paper;
    }
  }

  /** Has the pen write these cells, in a window of that width. */
  write(pen: Pen, width: number, from: number, to: number): void {
    const cells = this.#cells;
    const own = this.#pen;
    const alike = pen.depth === own.depth && pen.ascii === own.ascii && width === this.width;
    for (let next = from; next < to; next++) {
      const { x, y, glyph, ink, paper, end, penX, penInk } = cells[next] as EncodedCell;
      pen.put(x, y, glyph, ink, paper, width);
      if (!alike || pen.x !== penX || pen.ink !== penInk) continue;
      const last = cells[to - 1] as EncodedCell;
      pen.output.append(own.output, end, last.end);
      pen.x = last.penX;
      pen.y = last.y;
      pen.ink = last.penInk;
      pen.paper = last.paper;
      return;
    }
  }
}
