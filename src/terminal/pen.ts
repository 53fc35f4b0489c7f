import { asciiFor } from "./ascii.ts";
import { type Color, colorParameters, type Depth, paletteIndex } from "./color.ts";
import { ATTRIBUTES, BOLD, DIM, INVERSE, SPACE, UNDERLINE } from "./grid.ts";
import type { Output } from "./output.ts";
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

/** Knows a terminal's cursor and style, and writes the few bytes that change them. They expect line wrapping to be off. */
export class Pen {
  ink = 0;
  paper = 0;
  /** -1 where the cursor's place is not known. */
  x = -1;
  y = -1;

  constructor(
    readonly output: Output,
    readonly depth: Depth,
    readonly ascii: boolean,
  ) {}

  /** For a terminal whose style has just been reset. */
  reset(): void {
    this.ink = 0;
    this.paper = 0;
    this.x = -1;
    this.y = -1;
  }

  /** Writes one narrow character, in a window of that width. */
  put(x: number, y: number, glyph: number, ink: number, paper: Color, width: number): void {
    this.moveTo(x, y);
    this.style(ink, paper, glyph === SPACE);
    if (this.ascii) this.output.ascii(asciiFor(String.fromCodePoint(glyph)));
    else this.output.codePoint(glyph);
    this.x = x + 1 < width ? x + 1 : -1;
  }

  style(ink: number, paper: Color, blank: boolean): void {
    this.output.ascii(this.#restyle(ink, paper, blank));
  }

  moveTo(x: number, y: number): void {
    const fromX = this.x;
    const fromY = this.y;
    this.x = x;
    this.y = y;
    if (x === fromX && y === fromY) return;
    const row = ROWS[y] ?? "";
    const column = COLUMNS[x] ?? "";
    const down = DOWN[y - fromY + MAX_SIZE.height] ?? "";
    const across = ACROSS[x - fromX + MAX_SIZE.width] ?? "";
    const relative = fromX >= 0 && down.length + across.length < row.length + column.length;
    this.output.ascii(relative ? down : row);
    this.output.ascii(relative ? across : column);
  }

  #restyle(wanted: number, paper: number, blank: boolean): string {
    // A plain space shows no foreground, so the current one can stay.
    let ink = blank && (wanted & (INVERSE | UNDERLINE)) === 0 ? this.ink & ~(INVERSE | UNDERLINE) : wanted;
    // With 16 colours, bold mostly means bright, and bright yellow cannot be read on a light terminal.
    if (this.depth === 4 && ink & ~ATTRIBUTES) ink &= ~BOLD;
    if (ink === this.ink && paper === this.paper) return "";
    const entry =
      paper === this.paper && this.depth > 0 && ((ink | this.ink) & ATTRIBUTES) === 0 ? paletteIndex(ink) : undefined;
    if (entry !== undefined) {
      this.ink = ink;
      foregrounds[this.depth] ??= [];
      const known = foregrounds[this.depth] ?? [];
      known[entry] ??= `\x1b[${colorParameters(ink, "fg", this.depth)}m`;
      return known[entry];
    }
    const parameters: (string | number)[] = [];
    const dropped = this.ink & ~ink & ATTRIBUTES;
    let kept = this.ink;
    if (dropped & (BOLD | DIM)) {
      parameters.push(22);
      kept &= ~(BOLD | DIM);
    }
    if (dropped & UNDERLINE) parameters.push(24);
    if (dropped & INVERSE) parameters.push(27);
    for (const [attribute, code] of ATTRIBUTE_CODES) if (ink & ~kept & attribute) parameters.push(code);
    if (this.depth > 0) {
      if ((ink ^ this.ink) & ~ATTRIBUTES) parameters.push(colorParameters(ink & ~ATTRIBUTES, "fg", this.depth));
      if (paper !== this.paper) parameters.push(colorParameters(paper, "bg", this.depth));
    }
    this.ink = ink;
    this.paper = paper;
    return parameters.length > 0 ? `\x1b[${parameters.join(";")}m` : "";
  }
}
