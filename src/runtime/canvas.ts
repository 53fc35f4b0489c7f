import { clamp } from "../base/numbers.ts";
import type { Canvas, Cells, Color, Style, TextSize } from "../game/api.ts";
import { DEFAULT_COLOR } from "../terminal/color.ts";
import type { Size } from "../terminal/grid.ts";
import { Grid } from "../terminal/grid.ts";
import { Pane, type Style as PaneStyle } from "../terminal/pane.ts";
import { bigHeight, bigWidth, drawBig } from "../ui/big-text.ts";
import { drawBox, drawParagraph } from "../ui/frame.ts";
import { drawPixels } from "../ui/pixels.ts";
import { drawStatus } from "../ui/status-line.ts";
import type { Theme } from "../ui/theme.ts";
import { roleOf, whole } from "./canvas-checks.ts";

/** What fills an area where the terminal lacks the colour. Any other is a full block. */
const SHADES: Partial<Record<Color, string>> = { background: " ", panel: " ", faint: "░", muted: "▒" };
const MAX_CELL_HEIGHT = 3;

/** How far a part can begin outside its canvas. */
const MAX_OVERHANG = 400;

/** A pane as a game sees it. A part may begin above or left of what shows, by its `overhang`. */
export class PaneCanvas implements Canvas {
  readonly #pane: Pane;
  readonly #theme: Theme;
  readonly #overhang: Size;

  constructor(pane: Pane, theme: Theme, overhang: Size = { width: 0, height: 0 }) {
    this.#pane = pane;
    this.#theme = theme;
    this.#overhang = overhang;
  }

  static unwrap(canvas: Canvas): { readonly pane: Pane; readonly theme: Theme } {
    return { pane: (canvas as PaneCanvas).#pane, theme: (canvas as PaneCanvas).#theme };
  }

  get width(): number {
    return this.#pane.width + this.#overhang.width;
  }

  get height(): number {
    return this.#pane.height + this.#overhang.height;
  }

  text(x: number, y: number, text: string | number, style?: Style): void {
    const { width, height } = this.#overhang;
    this.#pane.text(whole(x) - width, whole(y) - height, String(text), this.#style(style));
  }

  centre(y: number, text: string | number, style?: Style): void {
    this.#draw((pane) => pane.centre(whole(y), String(text), this.#style(style)));
  }

  paragraph(y: number, text: string | number, style?: Style): number {
    return this.#draw((pane) => drawParagraph(pane, whole(y), String(text), this.#style(style)));
  }

  pixels(width: number, height: number, colorAt: (x: number, y: number) => Color | undefined): void {
    const theme = this.#theme;
    this.#draw((pane) =>
      drawPixels(pane, theme, { width: whole(width), height: whole(height) }, (x, y) => {
        const color = colorAt(x, y);
        return color && color !== "background" ? theme[roleOf(color)] : undefined;
      }),
    );
  }

  bigText(x: number, y: number, text: string | number, size: TextSize, style?: Style): void {
    const origin = { x: whole(x) - this.#overhang.width, y: whole(y) - this.#overhang.height };
    drawBig(this.#pane, this.#theme, String(text).toUpperCase(), size, () => this.#style(style), origin);
  }

  measureBigText(text: string | number, size: TextSize): Size {
    return { width: Math.max(0, bigWidth(String(text).toUpperCase(), size)), height: bigHeight(size, this.#theme) };
  }

  fill(color: Color): void {
    const bg = this.#theme[roleOf(color)];
    this.#pane.fill(bg === DEFAULT_COLOR ? (SHADES[color] ?? "█") : " ", { bg });
  }

  status(title: string, color: Color, figures: Readonly<Record<string, string | number | undefined>>): void {
    this.#draw((pane) => drawStatus(pane, this.#theme, String(title), roleOf(color), Object.entries(figures)));
  }

  box(title = "", color: Color = "faint"): Canvas {
    return this.#draw((pane) =>
      this.#within(pane, drawBox(pane, this.#theme, String(title), this.#theme[roleOf(color)])),
    );
  }

  part(x: number, y: number, width = Infinity, height = Infinity): Canvas {
    const left = whole(x) - this.#overhang.width;
    const top = whole(y) - this.#overhang.height;
    const hidden = (start: number, size: number): number => clamp(Math.min(-start, size), 0, MAX_OVERHANG);
    const overhang = { width: hidden(left, whole(width)), height: hidden(top, whole(height)) };
    const shown = this.#pane.part(left, top, whole(width) + Math.min(0, left), whole(height) + Math.min(0, top));
    return new PaneCanvas(shown, this.#theme, overhang);
  }

  centred(width: number, height: number): Canvas {
    const [columns, rows] = [Math.min(whole(width), this.width), Math.min(whole(height), this.height)];
    return this.part((this.width - columns) >> 1, (this.height - rows) >> 1, columns, rows);
  }

  cells(columns: number, rows: number, border?: Color): Cells {
    const edges = border ? 2 : 0;
    const fitting = Math.min((this.width - edges) / (2 * whole(columns)), (this.height - edges) / whole(rows));
    const height = clamp(Math.floor(fitting), 1, MAX_CELL_HEIGHT);
    const outside = this.centred(2 * height * columns + edges, height * rows + edges);
    // A board is worth more than its border.
    const board =
      border && fitting >= 1 ? outside.box("", border) : outside.centred(2 * height * columns, height * rows);
    return {
      at: (column, row) =>
        column < 0 || row < 0 || column >= columns || row >= rows
          ? board.part(0, 0, 0, 0)
          : board.part(2 * height * whole(column), height * whole(row), 2 * height, height),
    };
  }

  /** Draws on the whole of this canvas. With an overhang that happens on a copy, of which only what shows is kept. */
  #draw<Value>(draw: (pane: Pane) => Value): Value {
    const { width, height } = this.#overhang;
    if (width === 0 && height === 0) return draw(this.#pane);
    const all = new Pane(new Grid(this.width, this.height));
    const shown = all.part(width, height);
    shown.copyPane(this.#pane);
    const value = draw(all);
    this.#pane.copyPane(shown);
    return value;
  }

  #within(outer: Pane, inner: Pane): Canvas {
    return this.part(inner.left - outer.left, inner.top - outer.top, inner.width, inner.height);
  }

  #style({ color = "text", background, bold }: Style = {}): PaneStyle {
    return { fg: this.#theme[roleOf(color)], bg: background && this.#theme[roleOf(background)], bold };
  }
}

/** Makes a `draw` for a built-in game that needs the whole of the pane and the theme. */
export function onPane<State, Scene>(
  draw: (pane: Pane, theme: Theme, state: State, scene: Scene) => unknown,
): (canvas: Canvas, state: State, scene: Scene) => void {
  return (canvas, state, scene) => {
    const { pane, theme } = PaneCanvas.unwrap(canvas);
    draw(pane, theme, state, scene);
  };
}
