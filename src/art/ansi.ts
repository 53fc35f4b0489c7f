import { Failure } from "../base/failure.ts";
import { formatNumber } from "../base/numbers.ts";
import { graphemes, graphemeWidth, printable } from "../base/text.ts";
import { DEFAULT_COLOR } from "../terminal/color.ts";
import { CONTINUATION, Grid, type Size, SPACE } from "../terminal/grid.ts";
import { crop, isBlank, putText, rowsOf } from "./cell.ts";
import { type AnsiDialect, type AnsiPen, applyPabloColor, applySgr, formatSgr, resolve } from "./sgr.ts";

export const ART_LIMITS = { width: 1000, height: 10_000, cells: 1_000_000 };
const TAB = 8;
const PLAIN: AnsiDialect = { dos: false, ice: false };

/** Why a picture cannot have that size, as a clause. */
export function sizeProblem({ width, height }: Size, cells: number): string | undefined {
  if (width > ART_LIMITS.width) return `passes the limit of ${formatNumber(ART_LIMITS.width)} columns`;
  if (height > ART_LIMITS.height) return `passes the limit of ${formatNumber(ART_LIMITS.height)} lines`;
  return width * height > cells ? `passes the limit of ${formatNumber(cells)} cells` : undefined;
}

interface AnsiOptions {
  readonly name: string;
  readonly cells?: number;
  readonly dialect?: AnsiDialect;
  /** The width at which lines wrap. */
  readonly wrap?: number;
  /** The minimum height. */
  readonly height?: number;
}

/** A control sequence, a string for the terminal, another escape, a control character that moves, or a run of text. */
const TOKEN =
  /\x1b\[([0-?]{0,200})[ -/]{0,4}([@-~])|\x1b[\]P_^][^\x07\x1b\n]*\x07?|\x1b[ -/]?[0-~]?|([\r\n\t\b\f])|([^\x1b\r\n\t\b\f]{1,4000})/g;

/** Draws ANSI text on a grid that grows downwards, where a terminal would scroll. */
class AnsiInterpreter {
  readonly ends: number[] = [];
  /** Whether text ran on past the end of a line. */
  wrapped = false;
  pablo = false;
  readonly dropped = new Set<string>();
  #last = "";
  #grid = new Grid(1, 1);
  #width = 1;
  #height = 1;
  #x = 0;
  #y = 0;
  #saved = { x: 0, y: 0 };
  readonly #pen: AnsiPen = { ink: 0, paper: 0 };
  /** How many more rows may be erased. The limit keeps a small file from causing unbounded work. */
  #erasures = 10 * ART_LIMITS.height;
  /** How many more characters may be repeated, for the same reason. */
  #repeats = 2 * ART_LIMITS.cells;

  constructor(
    readonly options: AnsiOptions,
    readonly wrapsAtOnce: boolean,
  ) {}

  read(text: string): Grid {
    for (const [token, parameters = "", command, control, run] of text.matchAll(TOKEN)) {
      if (run) this.#print(run);
      else if (control) this.#runControl(control);
      else if (command === "m" && !/[<-?]/.test(parameters)) applySgr(this.#pen, parameters, this.dropped);
      else if (command === "t" && /^[01](;\d+){3}$/.test(parameters)) {
        applyPabloColor(this.#pen, parameters.split(";").map(Number));
        this.pablo = true;
      } else if (/^\x1b\]8;[^;]*;[^\x07]/.test(token)) this.dropped.add("links");
      else if (command && /^[\d;]*$/.test(parameters)) this.#runCommand(command, parameters.split(";").map(Number));
      else if (token === "\x1b7" || token === "\x1b8") this.#runCommand(token === "\x1b7" ? "s" : "u", []);
    }
    this.#grow(this.options.wrap ?? 1, this.options.height ?? 1);
    return crop(this.#grid, { x: 0, y: 0, width: this.#width, height: this.#height });
  }

  #grow(width: number, height: number): void {
    if (width <= this.#width && height <= this.#height) return;
    this.#width = Math.max(width, this.#width);
    this.#height = Math.max(height, this.#height);
    const problem = sizeProblem({ width: this.#width, height: this.#height }, this.options.cells ?? ART_LIMITS.cells);
    if (problem)
      throw new Failure(`${this.options.name} ${problem} on line ${Math.min(height, ART_LIMITS.height + 1)}.`);
    const grid = this.#grid;
    const capacity = (needed: number, present: number): number => (needed > present ? 2 * needed : present);
    if (this.#width <= grid.width && this.#height <= grid.height) return;
    this.#grid = crop(grid, {
      x: 0,
      y: 0,
      width: capacity(this.#width, grid.width),
      height: capacity(this.#height, grid.height),
    });
  }

  #print(run: string): void {
    const { wrap = Infinity, dialect = PLAIN } = this.options;
    const { ink, paper } = resolve(this.#pen, dialect);
    for (const character of graphemes(printable(run.replace(/[\0\x07]/g, "")))) {
      const width = graphemeWidth(character);
      if (width === 0) continue;
      if (this.#x + width > wrap) {
        this.#moveTo(0, this.#y + 1);
        this.wrapped = true;
      }
      this.#grow(this.#x + width, this.#y + 1);
      putText(this.#grid, this.#x, this.#y, character, width, ink, paper);
      this.#x += width;
      this.#last = character;
      this.ends[this.#y] = Math.max(this.ends[this.#y] ?? 0, this.#x);
      if (this.wrapsAtOnce && this.#x === wrap) this.#moveTo(0, this.#y + 1);
    }
  }

  #moveTo(x: number, y: number): void {
    this.#x = x;
    this.#y = y;
  }

  #runControl(control: string): void {
    if (control === "\t") this.#x += TAB - (this.#x % TAB);
    else if (control === "\b") this.#x = Math.max(0, this.#x - 1);
    else if (control !== "\f") this.#x = 0;
    if (control !== "\n") return;
    // The empty line after a wrapped full line is part of the picture only if more follows.
    const afterWrap = this.wrapsAtOnce && !this.ends[this.#y] && this.ends[this.#y - 1] === this.options.wrap;
    this.#y++;
    if (!afterWrap) this.#grow(1, this.#y);
  }

  #runCommand(command: string, [first = 0, second = 0]: number[]): void {
    const count = first || 1;
    const last = (this.options.wrap ?? Infinity) - 1;
    if (command === "A" || command === "F") this.#y = Math.max(0, this.#y - count);
    else if (command === "B" || command === "E") this.#y += count;
    else if (command === "C") this.#x = Math.min(this.#x + count, last + 1);
    else if (command === "D") this.#x = Math.max(0, this.#x - count);
    else if (command === "G") this.#x = Math.min(count - 1, last);
    else if (command === "H" || command === "f") this.#moveTo(Math.min((second || 1) - 1, last), count - 1);
    else if (command === "d") this.#y = count - 1;
    else if (command === "b") this.#repeat(count);
    else if (command === "X") this.#erase(this.#y, this.#x, this.#x + count);
    else if (command === "s") this.#saved = { x: this.#x, y: this.#y };
    else if (command === "u") this.#moveTo(this.#saved.x, this.#saved.y);
    else if (command === "K") this.#erase(this.#y, first === 0 ? this.#x : 0, first === 1 ? this.#x + 1 : Infinity);
    else if (command === "J" && first === 2) for (let y = 0; y < this.#height; y++) this.#erase(y, 0, Infinity);
    if (command === "E" || command === "F" || (command === "J" && first === 2)) this.#x = 0;
    if (command === "J" && first === 2) this.#y = 0;
  }

  #repeat(count: number): void {
    this.#repeats -= count * this.#last.length;
    if (!(this.#repeats >= 0))
      throw new Failure(`${this.options.name} repeats more characters than a picture has cells.`);
    this.#print(this.#last.repeat(count));
  }

  #erase(y: number, from: number, to: number): void {
    if (--this.#erasures < 0)
      throw new Failure(
        `${this.options.name} erases the screen over and over, so it is an animation and not a picture.`,
      );
    for (let x = from; x < Math.min(to, this.ends[y] ?? 0); x++) this.#grid.set(y * this.#grid.width + x, SPACE, 0, 0);
  }
}

interface ParsedAnsi {
  readonly grid: Grid;
  /** For each line, the column after its last character, even if that is a space. */
  readonly ends: readonly number[];
  /** Whether the text had true colours in PabloDraw's notation. */
  readonly pablo: boolean;
  /** The names of the text's styles that a cell cannot hold. */
  readonly dropped: readonly string[];
}

/** Reads plain text or ANSI art. */
export function parseAnsi(raw: string, options: AnsiOptions): ParsedAnsi {
  // Without any line feed, returns are the line breaks.
  const text = raw.includes("\n") ? raw : raw.replaceAll("\r", "\n");
  let interpreter = new AnsiInterpreter(options, false);
  let grid = interpreter.read(text);
  // DOS wraps as soon as a line is full, while later terminals wrap at the next character. DOS art relies on DOS's way.
  if (interpreter.wrapped && options.dialect?.dos) {
    interpreter = new AnsiInterpreter(options, true);
    grid = interpreter.read(text);
  }
  const { ends, pablo, dropped } = interpreter;
  return { grid, ends: Array.from(ends, (end) => end ?? 0), pablo, dropped: [...dropped] };
}

/** Each row without its trailing spaces, except those before the row's column in `ends`. */
export function formatRows(grid: Grid, ends: readonly number[] = []): string[] {
  return rowsOf(grid).map((row, y) => {
    let spaces = 0;
    while (row.charAt(row.length - 1 - spaces) === " " && grid.width - spaces > (ends[y] ?? 0)) spaces++;
    return row.slice(0, row.length - spaces);
  });
}

/** Outside DOS, the first line is written at full width, which is how the size is kept without a SAUCE record. */
export function formatAnsi(grid: Grid, dialect: AnsiDialect = PLAIN, newline = "\n"): string {
  const lines: string[] = [];
  let full = false;
  for (let y = 0; y < grid.height; y++) {
    const start = y * grid.width;
    const minLength: number = dialect.dos ? Number(full) : y === 0 ? grid.width : 0;
    let end = grid.width;
    let line = "";
    let ink = 0;
    let paper = 0;
    while (end > minLength && isBlank(grid, start + end - 1)) end--;
    for (let index = start; index < start + end; index++) {
      if (grid.glyphs[index] === CONTINUATION) continue;
      if (grid.inks[index] !== ink || grid.papers[index] !== paper) {
        ink = grid.inks[index] ?? DEFAULT_COLOR;
        paper = grid.papers[index] ?? DEFAULT_COLOR;
        line += formatSgr({ ink, paper }, dialect);
      }
      line += grid.textAt(index);
    }
    full = dialect.dos && end === grid.width;
    lines.push(line + (ink || paper ? "\x1b[0m" : "") + (full ? "" : newline));
  }
  return lines.join("");
}
