import { cellsOf, graphemeWidth, isSimple, printable, textWidth, truncate } from "../base/text.ts";
import { type Color, DEFAULT_COLOR } from "./color.ts";
import { BOLD, CLUSTER, CONTINUATION, DIM, type Grid, INVERSE, type Size, SPACE, UNDERLINE } from "./grid.ts";

export interface Style {
  readonly fg?: Color;
  /** Without one, the cell keeps the background that it has. */
  readonly bg?: Color;
  readonly bold?: boolean;
  readonly dim?: boolean;
  readonly inverse?: boolean;
  readonly underline?: boolean;
}

function inkOf(style: Style): number {
  const weight = (style.bold ? BOLD : 0) | (style.dim ? DIM : 0);
  return (style.fg ?? DEFAULT_COLOR) | weight | (style.inverse ? INVERSE : 0) | (style.underline ? UNDERLINE : 0);
}

/**
 * A rectangle of a grid, with coordinates of its own. Whatever falls outside is cut off, and no text drawn here can
 * put a control character on the screen.
 */
export class Pane implements Size {
  constructor(
    readonly grid: Grid,
    readonly left = 0,
    readonly top = 0,
    readonly width = grid.width,
    readonly height = grid.height,
  ) {}

  /** A part of this pane, moved and shrunk as far as it takes to lie inside. */
  part(x: number, y: number, width: number = this.width, height: number = this.height): Pane {
    const left = Math.min(Math.max(0, x), this.width);
    const top = Math.min(Math.max(0, y), this.height);
    const columns = Math.max(0, Math.min(width, this.width - left));
    const rows = Math.max(0, Math.min(height, this.height - top));
    return new Pane(this.grid, this.left + left, this.top + top, columns, rows);
  }

  centred(width: number, height: number): Pane {
    return this.part((this.width - width) >> 1, (this.height - height) >> 1, width, height);
  }

  inset(columns: number, rows: number): Pane {
    return this.part(columns, rows, this.width - 2 * columns, this.height - 2 * rows);
  }

  /** The point is in the whole grid's coordinates, as a mouse position is. */
  contains(x: number, y: number): boolean {
    return x >= this.left && x < this.left + this.width && y >= this.top && y < this.top + this.height;
  }

  /** Copies a grid of narrow characters, which is quicker than drawing them again. */
  copy(source: Grid): void {
    const { glyphs, inks, papers, width } = this.grid;
    for (let y = 0; y < Math.min(this.height, source.height); y++) {
      const end = y * source.width + Math.min(this.width, source.width);
      for (let from = y * source.width, to = (this.top + y) * width + this.left; from < end; from++, to++) {
        glyphs[to] = source.glyphs[from] ?? SPACE;
        inks[to] = source.inks[from] ?? DEFAULT_COLOR;
        papers[to] = source.papers[from] ?? DEFAULT_COLOR;
      }
    }
  }

  /** Copies as much of another pane as fits. A wide character that an edge cuts becomes a space. */
  copyPane(source: Pane): void {
    const [from, to] = [source.grid, this.grid];
    const width = Math.min(this.width, source.width);
    for (let y = 0; y < Math.min(this.height, source.height) && width > 0; y++) {
      const first = (source.top + y) * from.width + source.left;
      const at = (this.top + y) * to.width + this.left;
      const end = first + width;
      for (const edge of [at, at + width - 1]) to.set(edge, SPACE, 0, DEFAULT_COLOR);
      for (const layer of ["glyphs", "inks", "papers"] as const) to[layer].set(from[layer].subarray(first, end), at);
      if (from.glyphs[first] === CONTINUATION) to.glyphs[at] = SPACE;
      if (from.glyphs[end] === CONTINUATION) to.glyphs[at + width - 1] = SPACE;
      for (let x = 0; x < width && from.clusters.size > 0; x++)
        if (to.glyphs[at + x] === CLUSTER) to.clusters.set(at + x, from.textAt(first + x));
    }
  }

  /** The character must be narrow and printable, so never a player's. */
  fill(character: string, style: Style): void {
    const { grid } = this;
    const glyph = character.charCodeAt(0);
    const ink = inkOf(style);
    for (let y = 0; y < this.height && this.width > 0; y++) {
      const first = (this.top + y) * grid.width + this.left;
      const end = (this.top + y) * grid.width + this.left + this.width;
      // `set` blanks the other half of any wide character that an edge cuts.
      grid.set(first, glyph, ink, grid.papers[first] ?? DEFAULT_COLOR);
      grid.set(end - 1, glyph, ink, grid.papers[end - 1] ?? DEFAULT_COLOR);
      for (let index = first; index < end; index++) {
        grid.glyphs[index] = glyph;
        grid.inks[index] = ink;
        if (style.bg !== undefined) grid.papers[index] = style.bg;
      }
    }
  }

  /** Draws one line of text, and returns the column after it. */
  text(x: number, y: number, text: string, style: Style): number {
    if (y < 0 || y >= this.height) return x + textWidth(text);
    const { grid } = this;
    const row = (this.top + y) * grid.width + this.left;
    const ink = inkOf(style);
    if (isSimple(text)) {
      const first = row + Math.max(0, x);
      const end = row + Math.min(this.width, x + text.length);
      if (first < end) grid.setText(first, end, text, first - row - x, ink, style.bg);
      return x + text.length;
    }
    let column = x;
    for (const grapheme of cellsOf(printable(text))) {
      const width = graphemeWidth(grapheme);
      const first = Math.max(0, column);
      const end = Math.min(this.width, column + width);
      const paper = style.bg ?? grid.papers[row + first] ?? DEFAULT_COLOR;
      for (let cell = first; cell < end; cell++) grid.set(row + cell, SPACE, ink, paper);
      if (width > 0 && end - first === width) {
        const code = grapheme.codePointAt(0) ?? SPACE;
        const single = grapheme.length === (code > 0xffff ? 2 : 1);
        grid.glyphs[row + first] = single ? code : CLUSTER;
        if (!single) grid.clusters.set(row + first, grapheme);
        if (width === 2) grid.glyphs[row + first + 1] = CONTINUATION;
      }
      column += width;
    }
    return column;
  }

  /** Draws a line centred by the columns that it fills. */
  centre(y: number, text: string, style: Style): void {
    const shown = truncate(text, this.width);
    this.text((this.width - textWidth(shown)) >> 1, y, shown, style);
  }

  /** Draws a line that ends at the right edge. */
  right(y: number, text: string, style: Style): void {
    this.text(this.width - textWidth(text), y, text, style);
  }
}
