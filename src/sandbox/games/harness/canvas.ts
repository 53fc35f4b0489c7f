// The canvas that a game gets in the sandbox. It lists the calls, and the real one outside carries them out.

import type { Canvas, Cells, Color, Style, TextSize } from "../../../game/api.ts";
import { COLORS, roleOf, whole } from "../../../runtime/canvas-checks.ts";

type Size = readonly [width: number, height: number];

const COLOR_CODES = Object.fromEntries(
  Object.keys(COLORS).map((name, index) => [name, String.fromCharCode(65 + index)]),
);
/** The list is sent when it is this long, so that it never takes much memory. */
const MOST_CALLS = 2000;

/** A number that JSON can hold. */
const finite = (value: number): number => Math.max(-1e6, Math.min(whole(value), 1e6));

function checked(style: Style = {}): Style {
  const { color, background, bold } = style;
  if (color !== undefined) roleOf(color);
  if (background) roleOf(background);
  return { color, background, bold: !!bold };
}

/** One picture's calls. Each is a canvas's number, a method and its arguments. Those that make a canvas number it in turn. */
export class Calls {
  list: unknown[][] = [];
  made = 0;

  constructor(private readonly ask: (json: string) => string) {}

  add(call: unknown[]): void {
    if (this.list.push(call) >= MOST_CALLS) this.flush();
  }

  /** Returns the answer to the last call. */
  flush<Answer>(last?: unknown[]): Answer {
    if (last) this.list.push(last);
    const { value, error } = JSON.parse(this.ask(JSON.stringify(this.list)));
    this.list = [];
    if (error) throw new TypeError(error);
    return value;
  }
}

export class ListedCanvas implements Canvas {
  readonly #calls: Calls;
  readonly #id: number;
  #size: Size | (() => Size | undefined) | undefined;

  constructor(calls: Calls, id: number, size?: Size | (() => Size | undefined)) {
    this.#calls = calls;
    this.#id = id;
    this.#size = size;
  }

  static idOf(canvas: Canvas): number {
    return (canvas as ListedCanvas).#id;
  }

  get width(): number {
    return this.#measure()[0];
  }

  get height(): number {
    return this.#measure()[1];
  }

  text(x: number, y: number, text: string | number, style?: Style): void {
    this.#calls.add([this.#id, "text", finite(x), finite(y), String(text), checked(style)]);
  }

  centre(y: number, text: string | number, style?: Style): void {
    this.#calls.add([this.#id, "centre", finite(y), String(text), checked(style)]);
  }

  paragraph(y: number, text: string | number, style?: Style): number {
    return this.#calls.flush([this.#id, "paragraph", finite(y), String(text), checked(style)]);
  }

  pixels(width: number, height: number, colorAt: (x: number, y: number) => Color | undefined): void {
    const [columns, rows] = [Math.min(whole(width), this.width), Math.min(whole(height), 2 * this.height)];
    const codes: string[] = [];
    for (let y = 0; y < rows; y++) {
      for (let x = 0; x < columns; x++) {
        const color = colorAt(x, y);
        codes.push(color ? (COLOR_CODES[color] ?? roleOf(color)) : ".");
      }
    }
    this.#calls.add([this.#id, "pixels", columns, rows, codes.join("")]);
  }

  bigText(x: number, y: number, text: string | number, size: TextSize, style?: Style): void {
    this.#calls.flush([this.#id, "bigText", finite(x), finite(y), String(text), size, checked(style)]);
  }

  measureBigText(text: string | number, size: TextSize): { width: number; height: number } {
    return this.#calls.flush([this.#id, "measureBigText", String(text), size]);
  }

  fill(color: Color): void {
    roleOf(color);
    this.#calls.add([this.#id, "fill", color]);
  }

  status(title: string, color: Color, figures: Readonly<Record<string, string | number | undefined>>): void {
    roleOf(color);
    const shown = Object.entries(figures).flatMap(([name, value]) =>
      value === undefined ? [] : [[name, Number.isFinite(value) ? value : String(value)]],
    );
    this.#calls.add([this.#id, "status", String(title), color, Object.fromEntries(shown)]);
  }

  box(title = "", color: Color = "faint"): Canvas {
    roleOf(color);
    return this.#make([this.#id, "box", String(title), color]);
  }

  part(x: number, y: number, width = Infinity, height = Infinity): Canvas {
    return this.#make([this.#id, "part", finite(x), finite(y), finite(width), finite(height)]);
  }

  centred(width: number, height: number): Canvas {
    return this.#make([this.#id, "centred", finite(width), finite(height)]);
  }

  cells(columns: number, rows: number, border?: Color): Cells {
    if (border) roleOf(border);
    this.#calls.add([this.#id, "cells", finite(columns), finite(rows), border || ""]);
    const board = ++this.#calls.made;
    const cell = (column: number, row: number, size?: () => Size | undefined): ListedCanvas =>
      this.#make([board, "at", finite(column), finite(row)], size);
    let known: { readonly size: Size | undefined } | undefined;
    // Unless the board is cut off, all cells have one size, which saves asking for each.
    const usual = (): Size | undefined => {
      known ??= {
        size:
          `${cell(0, 0).#measure()}` === `${cell(columns - 1, rows - 1).#measure()}`
            ? cell(0, 0).#measure()
            : undefined,
      };
      return known.size;
    };
    return {
      at: (column, row) =>
        cell(column, row, column >= 0 && row >= 0 && column < columns && row < rows ? usual : undefined),
    };
  }

  #make(call: unknown[], size?: () => Size | undefined): ListedCanvas {
    this.#calls.add(call);
    return new ListedCanvas(this.#calls, ++this.#calls.made, size);
  }

  #measure(): Size {
    const size =
      (typeof this.#size === "function" ? this.#size() : this.#size) ?? this.#calls.flush<Size>([this.#id, "size"]);
    this.#size = size;
    return size;
  }
}
