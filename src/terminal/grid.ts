import { type Color, DEFAULT_COLOR } from "./color.ts";

export const SPACE = 0x20;
/** The glyph of the second cell of a wide character. */
export const CONTINUATION = 0;
/** The glyph of a cell whose text is several code points, and is found in `clusters`. */
export const CLUSTER = 0x110000;

/** Attributes share a word with the foreground colour. */
export const BOLD = 1 << 26;
export const DIM = 1 << 27;
export const INVERSE = 1 << 28;
export const UNDERLINE = 1 << 29;
export const ATTRIBUTES = BOLD | DIM | INVERSE | UNDERLINE;

export interface Size {
  readonly width: number;
  readonly height: number;
}

/** The largest window that is drawn for. */
export const MAX_SIZE: Size = { width: 400, height: 150 };

/** A screenful of cells, row by row. Draw on it through a `Pane`. */
export class Grid implements Size {
  readonly glyphs: Int32Array;
  /** Foreground colour and attributes. */
  readonly inks: Int32Array;
  readonly papers: Int32Array;
  readonly clusters = new Map<number, string>();
  /** Set if a newer picture of some part is on its way. It is `missing` if there was no older one to draw. */
  declare late?: { readonly ready: Promise<unknown>; readonly missing: boolean };

  constructor(
    readonly width: number,
    readonly height: number,
  ) {
    this.glyphs = new Int32Array(width * height).fill(SPACE);
    this.inks = new Int32Array(width * height);
    this.papers = new Int32Array(width * height);
  }

  clear(paper: Color = DEFAULT_COLOR): void {
    this.glyphs.fill(SPACE);
    this.inks.fill(DEFAULT_COLOR);
    this.papers.fill(paper);
    this.clusters.clear();
    if (this.late) this.late = undefined;
  }

  /** Asks whoever shows this grid to draw it again once `ready` has resolved. It must not reject. */
  expect(ready: Promise<unknown>, missing = false): void {
    const { late } = this;
    this.late = late
      ? { ready: Promise.race([late.ready, ready]), missing: late.missing || missing }
      : { ready, missing };
  }

  /** Rebuilds a grid that came from another thread, which sends only its fields. */
  static revive(sent: Grid): Grid {
    const grid = new Grid(sent.width, sent.height);
    grid.copyFrom(sent);
    return grid;
  }

  copyFrom(other: Grid): void {
    this.glyphs.set(other.glyphs);
    this.inks.set(other.inks);
    this.papers.set(other.papers);
    this.clusters.clear();
    for (const [index, text] of other.clusters) this.clusters.set(index, text);
  }

  copyCells(other: Grid, first: number, count: number): void {
    for (let index = first; index < first + count; index++) {
      this.glyphs[index] = other.glyphs[index] ?? SPACE;
      this.inks[index] = other.inks[index] ?? DEFAULT_COLOR;
      this.papers[index] = other.papers[index] ?? DEFAULT_COLOR;
      if (this.glyphs[index] === CLUSTER) this.clusters.set(index, other.textAt(index));
    }
  }

  /** Sets one cell. A wide character that loses a half becomes a space, as it does on a terminal. */
  set(index: number, glyph: number, ink: number, paper: Color): void {
    const { glyphs } = this;
    if (glyphs[index] === CONTINUATION) glyphs[index - 1] = SPACE;
    if (glyphs[index + 1] === CONTINUATION) glyphs[index + 1] = SPACE;
    glyphs[index] = glyph;
    this.inks[index] = ink;
    this.papers[index] = paper;
  }

  /** Like `set` for a run of cells in one row, with narrow characters from that offset of the text. */
  setText(first: number, end: number, text: string, offset: number, ink: number, paper: Color | undefined): void {
    const { glyphs, inks, papers } = this;
    if (glyphs[first] === CONTINUATION) glyphs[first - 1] = SPACE;
    if (glyphs[end] === CONTINUATION) glyphs[end] = SPACE;
    for (let index = first; index < end; index++) {
      glyphs[index] = text.charCodeAt(offset + index - first);
      inks[index] = ink;
      if (paper !== undefined) papers[index] = paper;
    }
  }

  textAt(index: number): string {
    const glyph = this.glyphs[index] ?? SPACE;
    if (glyph === CONTINUATION) return "";
    return glyph === CLUSTER ? (this.clusters.get(index) ?? " ") : String.fromCodePoint(glyph);
  }
}
