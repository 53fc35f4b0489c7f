import { asciiFor } from "./ascii.ts";
import { type Color, colorParameters, type Depth, paletteIndex } from "./color.ts";
import { ATTRIBUTES, BOLD, DIM, INVERSE, MAX_SIZE, SPACE, UNDERLINE } from "./grid.ts";
import type { Output } from "./output.ts";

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

/** The parameters of the palette's colours, for each depth and layer. */
const paletteParameters = new Array<string | undefined>(25 * 2 * 256).fill(undefined);

function parametersOf(color: Color, layer: "fg" | "bg", depth: Depth): string {
  const entry = paletteIndex(color);
  if (entry === undefined) return colorParameters(color, layer, depth);
  const index = (2 * depth + (layer === "fg" ? 0 : 1)) * 256 + entry;
  paletteParameters[index] ??= colorParameters(color, layer, depth);
  return paletteParameters[index];
}

/** Tracks a terminal's cursor and style, and writes short sequences that change them. Line wrapping must be off. */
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

  style(wanted: number, paper: Color, blank: boolean): void {
    // A plain space shows no foreground, so the current one can stay.
    let ink = blank && (wanted & (INVERSE | UNDERLINE)) === 0 ? this.ink & ~(INVERSE | UNDERLINE) : wanted;
    // With 16 colours, bold mostly means bright, and bright yellow cannot be read on a light terminal.
    if (this.depth === 4 && ink & ~ATTRIBUTES) ink &= ~BOLD;
    if (ink !== this.ink || paper !== this.paper) this.#restyle(ink, paper);
  }

  #restyle(ink: number, paper: Color): void {
    const { output, depth } = this;
    const start = output.length;
    if ((ink ^ this.ink) & ATTRIBUTES) this.#changeAttributes(ink, start);
    if (depth > 0 && (ink ^ this.ink) & ~ATTRIBUTES)
      this.#parameter(parametersOf(ink & ~ATTRIBUTES, "fg", depth), start);
    if (depth > 0 && paper !== this.paper) this.#parameter(parametersOf(paper, "bg", depth), start);
    if (output.length > start) output.ascii("m");
    this.ink = ink;
    this.paper = paper;
  }

  #changeAttributes(ink: number, start: number): void {
    const dropped = this.ink & ~ink;
    // One code ends both bold and dim.
    const added = ink & ~(dropped & (BOLD | DIM) ? this.ink & ~(BOLD | DIM) : this.ink);
    if (dropped & (BOLD | DIM)) this.#parameter("22", start);
    if (dropped & UNDERLINE) this.#parameter("24", start);
    if (dropped & INVERSE) this.#parameter("27", start);
    if (added & BOLD) this.#parameter("1", start);
    if (added & DIM) this.#parameter("2", start);
    if (added & UNDERLINE) this.#parameter("4", start);
    if (added & INVERSE) this.#parameter("7", start);
  }

  /** Adds a parameter to the SGR sequence that begins at offset `start` of the output. */
  #parameter(text: string, start: number): void {
    this.output.ascii(this.output.length > start ? ";" : "\x1b[");
    this.output.ascii(text);
  }
}
