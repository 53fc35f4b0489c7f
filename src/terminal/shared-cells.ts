import type { Color, Depth } from "./color.ts";
import { CLUSTER, CONTINUATION, Grid } from "./grid.ts";
import { Output } from "./output.ts";
import { Pane } from "./pane.ts";
import { Pen } from "./pen.ts";

/** Where `difference` draws an area twice, one above the other. It grows as needed. */
let sketch = new Grid(0, 0);

/** A narrow character, and how the bytes and the pen stand after it. */
class Stroke {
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
 * Changed cells that many terminals are sent, encoded once. A cell's bytes depend on the cursor and style before it, so a
 * terminal that has taken another way there gets its own bytes until it is in step, which is mostly after one cell.
 */
export class SharedCells {
  /** How many cells there are. */
  count = 0;
  readonly #pen: Pen;
  /** They are used again for each frame, so only the first `count` mean anything. */
  readonly #strokes: Stroke[] = [];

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
    if (this.count === this.#strokes.length) this.#strokes.push(new Stroke());
    const stroke = this.#strokes[this.count++] as Stroke;
    stroke.x = x;
    stroke.y = y;
    stroke.glyph = glyph;
    stroke.ink = ink;
    stroke.paper = paper;
    stroke.end = pen.output.length;
    stroke.penX = pen.x;
    stroke.penInk = pen.ink;
  }

  /**
   * Adds the cells in which two drawings of an area differ. If either has a wide or composed character, it adds nothing and
   * returns false.
   */
  difference(area: Pane, paper: Color, drawOld: (pane: Pane) => void, drawNew: (pane: Pane) => void): boolean {
    const { width, height } = area;
    if (sketch.width < width || sketch.height < 2 * height)
      sketch = new Grid(Math.max(sketch.width, width), Math.max(sketch.height, 2 * height));
    const { glyphs, inks, papers } = sketch;
    const size = height * sketch.width;
    new Pane(sketch, 0, 0, sketch.width, 2 * height).fill(" ", { bg: paper });
    drawOld(new Pane(sketch, 0, height, width, height));
    drawNew(new Pane(sketch, 0, 0, width, height));
    for (let index = 0; index < 2 * size; index++)
      if (glyphs[index] === CLUSTER || glyphs[index] === CONTINUATION) return false;
    for (let y = 0; y < height; y++) {
      for (let x = 0, now = y * sketch.width, old = size + now; x < width; x++, now++, old++) {
        if (glyphs[now] !== glyphs[old] || inks[now] !== inks[old] || papers[now] !== papers[old])
          this.cell(area.left + x, area.top + y, glyphs[now] ?? 0, inks[now] ?? 0, papers[now] ?? 0);
      }
    }
    return true;
  }

  drawOn({ glyphs, inks, papers, width }: Grid, from: number, to: number): void {
    for (let next = from; next < to; next++) {
      const { x, y, glyph, ink, paper } = this.#strokes[next] as Stroke;
      const index = y * width + x;
      glyphs[index] = glyph;
      inks[index] = ink;
      papers[index] = paper;
    }
  }

  /** Has the pen write these cells, in a window of that width. */
  write(pen: Pen, width: number, from: number, to: number): void {
    const strokes = this.#strokes;
    const own = this.#pen;
    const alike = pen.depth === own.depth && pen.ascii === own.ascii && width === this.width;
    for (let next = from; next < to; next++) {
      const { x, y, glyph, ink, paper, end, penX, penInk } = strokes[next] as Stroke;
      pen.put(x, y, glyph, ink, paper, width);
      if (!alike || pen.x !== penX || pen.ink !== penInk) continue;
      const last = strokes[to - 1] as Stroke;
      pen.output.append(own.output, end, last.end);
      pen.x = last.penX;
      pen.y = last.y;
      pen.ink = last.penInk;
      pen.paper = last.paper;
      return;
    }
  }
}
