import { asciiFor } from "./ascii.ts";
import { type Color, colorParameters, type Depth, paletteIndex } from "./color.ts";
import { ATTRIBUTES, BOLD, CLUSTER, CONTINUATION, DIM, Grid, INVERSE, SPACE, UNDERLINE } from "./grid.ts";
import { Output } from "./output.ts";
import type { Pane } from "./pane.ts";
import type { Patch } from "./patch.ts";
import { MAX_SIZE } from "./terminal.ts";

const ATTRIBUTE_CODES = [
  [BOLD, 1],
  [DIM, 2],
  [UNDERLINE, 4],
  [INVERSE, 7],
] as const;

function shift(distance: number, backward: string, forward: string): string {
  const count = Math.abs(distance);
  return count === 0 ? "" : `\x1b[${count > 1 ? count : ""}${distance < 0 ? backward : forward}`;
}

/** Relative cursor moves, precomputed because frames are mostly these. Short ones to the left are backspaces. */
const ACROSS = Array.from({ length: 2 * MAX_SIZE.width }, (_, index) => {
  const distance = index - MAX_SIZE.width;
  return distance < 0 && distance > -4 ? "\b".repeat(-distance) : shift(distance, "D", "C");
});
const DOWN = Array.from({ length: 2 * MAX_SIZE.height }, (_, index) => shift(index - MAX_SIZE.height, "A", "B"));
const ROWS = Array.from({ length: MAX_SIZE.height }, (_, y) => `\x1b[${y + 1};`);
const COLUMNS = Array.from({ length: MAX_SIZE.width }, (_, x) => `${x + 1}H`);

/** For each depth, the sequences that change only the foreground, to an entry of the palette. */
const foregrounds: string[][] = [];

/** One frame is made at a time, so all painters share this. */
const output = new Output();

/** Remembers what a terminal shows, and turns each new grid into the few bytes that get it there. */
export class Painter implements Patch {
  #shown: Grid | undefined;
  #ink = 0;
  #paper = 0;
  #x = -1;
  #y = -1;

  constructor(
    readonly depth: Depth,
    readonly ascii: boolean,
  ) {}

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
      this.#ink = 0;
      this.#paper = 0;
      this.#x = -1;
      this.#y = -1;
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
    return this.#shown && screen.update?.(this) ? output.toBuffer() : undefined;
  }

  cell(x: number, y: number, glyph: number, ink: number, paper: Color): void {
    if (!this.#shown) return;
    const { glyphs, inks, papers, width } = this.#shown;
    const index = y * width + x;
    if (glyphs[index] === glyph && inks[index] === ink && papers[index] === paper) return;
    glyphs[index] = glyph;
    inks[index] = ink;
    papers[index] = paper;
    this.#moveTo(x, y);
    output.ascii(this.#restyle(ink, paper, glyph === SPACE));
    if (this.ascii) output.ascii(asciiFor(String.fromCodePoint(glyph)));
    else output.codePoint(glyph);
    this.#x = x + 1 < width ? x + 1 : -1;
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
    let repaintUntil = 0;
    for (let x = from, index = y * width + from; x < to; x++, index++) {
      const glyph = glyphs[index];
      const same = glyph === oldGlyphs[index] && inks[index] === oldInks[index] && papers[index] === oldPapers[index];
      if (same && x >= repaintUntil && (glyph !== CLUSTER || grid.textAt(index) === shown.textAt(index))) continue;
      if (glyph === CONTINUATION) continue;
      const wide = glyphs[index + 1] === CONTINUATION;
      this.#moveTo(x, y);
      output.ascii(this.#restyle(inks[index] ?? 0, papers[index] ?? 0, glyph === SPACE));
      // The old character may have been wide, and a terminal blanks its other half in a colour of its own choice.
      if (oldGlyphs[index + (wide ? 2 : 1)] === CONTINUATION) repaintUntil = Math.max(repaintUntil, x + 3);
      if (this.ascii) {
        output.ascii(asciiFor(grid.textAt(index)).repeat(wide ? 2 : 1));
        this.#x += wide ? 2 : 1;
      } else if (wide || glyph === CLUSTER) {
        // Terminals disagree about the width of these. Blank both cells, set the cursor again, and repaint
        // whatever a cluster drawn in pieces may have run over.
        const text = grid.textAt(index);
        output.text(wide ? `  \x1b[${x + 1}G${text}` : text);
        this.#x = -1;
        if (glyph === CLUSTER) repaintUntil = x + 2 * text.length;
      } else {
        output.codePoint(glyph ?? SPACE);
        this.#x++;
      }
      if (this.#x >= width) this.#x = -1;
    }
  }

  #moveTo(x: number, y: number): void {
    const fromX = this.#x;
    const fromY = this.#y;
    this.#x = x;
    this.#y = y;
    if (x === fromX && y === fromY) return;
    const row = ROWS[y] ?? "";
    const column = COLUMNS[x] ?? "";
    const down = DOWN[y - fromY + MAX_SIZE.height] ?? "";
    const across = ACROSS[x - fromX + MAX_SIZE.width] ?? "";
    const relative = fromX >= 0 && down.length + across.length < row.length + column.length;
    output.ascii(relative ? down : row);
    output.ascii(relative ? across : column);
  }

  #restyle(wanted: number, paper: number, blank: boolean): string {
    // A plain space shows no foreground, so the current one can stay.
    let ink = blank && (wanted & (INVERSE | UNDERLINE)) === 0 ? this.#ink & ~(INVERSE | UNDERLINE) : wanted;
    // With 16 colours, bold mostly means bright, and bright yellow cannot be read on a light terminal.
    if (this.depth === 4 && ink & ~ATTRIBUTES) ink &= ~BOLD;
    if (ink === this.#ink && paper === this.#paper) return "";
    const entry =
      paper === this.#paper && this.depth > 0 && ((ink | this.#ink) & ATTRIBUTES) === 0 ? paletteIndex(ink) : undefined;
    if (entry !== undefined) {
      this.#ink = ink;
      foregrounds[this.depth] ??= [];
      const known = foregrounds[this.depth] ?? [];
      known[entry] ??= `\x1b[${colorParameters(ink, "fg", this.depth)}m`;
      return known[entry];
    }
    const parameters: (string | number)[] = [];
    const dropped = this.#ink & ~ink & ATTRIBUTES;
    let kept = this.#ink;
    if (dropped & (BOLD | DIM)) {
      parameters.push(22);
      kept &= ~(BOLD | DIM);
    }
    if (dropped & UNDERLINE) parameters.push(24);
    if (dropped & INVERSE) parameters.push(27);
    for (const [attribute, code] of ATTRIBUTE_CODES) if (ink & ~kept & attribute) parameters.push(code);
    if (this.depth > 0) {
      if ((ink ^ this.#ink) & ~ATTRIBUTES) parameters.push(colorParameters(ink & ~ATTRIBUTES, "fg", this.depth));
      if (paper !== this.#paper) parameters.push(colorParameters(paper, "bg", this.depth));
    }
    this.#ink = ink;
    this.#paper = paper;
    return parameters.length > 0 ? `\x1b[${parameters.join(";")}m` : "";
  }
}
