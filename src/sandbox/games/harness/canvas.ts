// The canvas that a game gets in the sandbox. It lists the calls, and the real one outside carries them out.

import type { Canvas, Cells, Color, Style, TextSize } from "../../../game/api.ts";
import { COLORS, roleOf, whole } from "../../../runtime/canvas-checks.ts";

type Size = readonly [width: number, height: number];

const NAMES = Object.keys(COLORS);
/** A pixel is one letter. */
const COLOR_CODES = Object.fromEntries(NAMES.map((name, index) => [name, 65 + index]));
const NO_PIXEL = 46;
/** QuickJS is slow to write a number or to join texts, so the usual ones are ready. */
const NUMERALS = Array.from({ length: 256 }, (_, number) => `${number}`);
const COLOR_TEXTS = Object.setPrototypeOf(Object.fromEntries(NAMES.map((name) => [name, `"${name}"`])), null);
/** The list is sent when it is this long, so that it never takes much memory. */
const MOST_CALLS = 2000;

/** A number that JSON can hold. */
function finite(value: number): string {
  return (typeof value === "number" && NUMERALS[value]) || `${Math.max(-1e6, Math.min(whole(value), 1e6))}`;
}

const quoted = (text: unknown): string => JSON.stringify(String(text));

function colorOf(color: Color): string {
  return COLOR_TEXTS[color] ?? roleOf(color);
}

function styleOf(style: Style | undefined): string {
  if (style === undefined) return "{}";
  const { color = "text", background, bold } = style;
  return `{"color":${colorOf(color)}${background ? `,"background":${colorOf(background)}` : ""}${bold ? ',"bold":true}' : "}"}`;
}

/**
 * One picture's calls. Each is a canvas, a method and its arguments. Those that make a canvas number it in turn, and a
 * cell is its board's number, its column and its row. They are written as JSON by hand, which in QuickJS is several times as fast as `JSON.stringify`.
 */
export class Calls {
  list: string[] = [];
  made = 0;

  constructor(private readonly ask: (json: string) => string) {}

  add(call: string): void {
    if (this.list.push(call) >= MOST_CALLS) this.flush();
  }

  /** Returns the answer to the last call. */
  flush<Answer>(last?: string): Answer {
    if (last) this.list.push(last);
    const { value, error } = JSON.parse(this.ask(`[${this.list.join()}]`));
    this.list = [];
    if (error) throw new TypeError(error);
    return value;
  }
}

export class ListedCanvas implements Canvas {
  readonly #calls: Calls;
  readonly #id: string;
  #size: Size | (() => Size | undefined) | undefined;

  constructor(calls: Calls, id: string, size?: Size | (() => Size | undefined)) {
    this.#calls = calls;
    this.#id = id;
    this.#size = size;
  }

  static idOf(canvas: Canvas): unknown {
    return JSON.parse((canvas as ListedCanvas).#id);
  }

  get width(): number {
    return this.#measure()[0];
  }

  get height(): number {
    return this.#measure()[1];
  }

  text(x: number, y: number, text: string | number, style?: Style): void {
    this.#calls.add(`[${this.#id},"text",${finite(x)},${finite(y)},${quoted(text)},${styleOf(style)}]`);
  }

  centre(y: number, text: string | number, style?: Style): void {
    this.#calls.add(`[${this.#id},"centre",${finite(y)},${quoted(text)},${styleOf(style)}]`);
  }

  paragraph(y: number, text: string | number, style?: Style): number {
    return this.#calls.flush(`[${this.#id},"paragraph",${finite(y)},${quoted(text)},${styleOf(style)}]`);
  }

  pixels(width: number, height: number, colorAt: (x: number, y: number) => Color | undefined): void {
    const columns = Math.max(0, Math.min(whole(width), this.width));
    const rows = Math.max(0, Math.min(whole(height), 2 * this.height));
    const row: number[] = Array(columns).fill(NO_PIXEL);
    let codes = "";
    for (let y = 0; y < rows; y++) {
      for (let x = 0; x < columns; x++) {
        const color = colorAt(x, y);
        row[x] = color ? (COLOR_CODES[color] ?? Number(roleOf(color))) : NO_PIXEL;
      }
      codes += String.fromCharCode.apply(undefined, row);
    }
    this.#calls.add(`[${this.#id},"pixels",${columns},${rows},"${codes}"]`);
  }

  bigText(x: number, y: number, text: string | number, size: TextSize, style?: Style): void {
    this.#calls.flush(
      `[${this.#id},"bigText",${finite(x)},${finite(y)},${quoted(text)},${quoted(size)},${styleOf(style)}]`,
    );
  }

  measureBigText(text: string | number, size: TextSize): { width: number; height: number } {
    return this.#calls.flush(`[${this.#id},"measureBigText",${quoted(text)},${quoted(size)}]`);
  }

  fill(color: Color): void {
    this.#calls.add(`[${this.#id},"fill",${colorOf(color)}]`);
  }

  status(title: string, color: Color, figures: Readonly<Record<string, string | number | undefined>>): void {
    const shown = JSON.stringify({ ...figures }, (name, value) =>
      name === "" || value === undefined || Number.isFinite(value) ? value : String(value),
    );
    this.#calls.add(`[${this.#id},"status",${quoted(title)},${colorOf(color)},${shown}]`);
  }

  box(title = "", color: Color = "faint"): Canvas {
    return this.#make(`[${this.#id},"box",${quoted(title)},${colorOf(color)}]`);
  }

  part(x: number, y: number, width = Infinity, height = Infinity): Canvas {
    return this.#make(`[${this.#id},"part",${finite(x)},${finite(y)},${finite(width)},${finite(height)}]`);
  }

  centred(width: number, height: number): Canvas {
    return this.#make(`[${this.#id},"centred",${finite(width)},${finite(height)}]`);
  }

  cells(columns: number, rows: number, border?: Color): Cells {
    this.#calls.add(`[${this.#id},"cells",${finite(columns)},${finite(rows)},${border ? colorOf(border) : '""'}]`);
    const board = `[${++this.#calls.made},`;
    let known: { readonly size: Size | undefined } | undefined;
    // Unless the board is cut off, all cells have one size, which saves asking for each.
    const usual = (): Size | undefined => {
      if (known) return known.size;
      known = { size: undefined };
      const [first, last] = [at(0, 0).#measure(), at(columns - 1, rows - 1).#measure()];
      known = { size: `${first}` === `${last}` ? first : undefined };
      return known.size;
    };
    const at = (column: number, row: number): ListedCanvas =>
      new ListedCanvas(
        this.#calls,
        `${board}${finite(column)},${finite(row)}]`,
        column >= 0 && row >= 0 && column < columns && row < rows ? usual : undefined,
      );
    return { at };
  }

  #make(call: string): ListedCanvas {
    this.#calls.add(call);
    return new ListedCanvas(this.#calls, `${++this.#calls.made}`);
  }

  #measure(): Size {
    const size =
      (typeof this.#size === "function" ? this.#size() : this.#size) ?? this.#calls.flush<Size>(`[${this.#id},"size"]`);
    this.#size = size;
    return size;
  }
}
