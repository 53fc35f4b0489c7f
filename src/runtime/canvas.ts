import { clamp } from "../base/numbers.ts";
import type { Canvas, Cells, Color, Style, TextSize } from "../game/api.ts";
import { DEFAULT_COLOR } from "../terminal/color.ts";
import type { Size } from "../terminal/grid.ts";
import type { Pane, Style as PaneStyle } from "../terminal/pane.ts";
import { bigHeight, bigWidth, drawBig } from "../ui/big-text.ts";
import { drawBox, drawParagraph } from "../ui/frame.ts";
import { drawPixels } from "../ui/pixels.ts";
import { drawStatus } from "../ui/status-line.ts";
import type { ColorName, Theme } from "../ui/theme.ts";

/** The API's names stay, whatever the theme calls its colours. */
export const COLORS: Readonly<Record<Color, ColorName>> = {
  text: "text",
  muted: "muted",
  faint: "faint",
  accent: "accent",
  red: "red",
  orange: "orange",
  yellow: "yellow",
  green: "green",
  darkGreen: "darkGreen",
  cyan: "cyan",
  blue: "blue",
  purple: "purple",
  panel: "panel",
  background: "background",
};

/** What fills an area where the terminal lacks the colour. Any other is a full block. */
const SHADES: Partial<Record<Color, string>> = { background: " ", panel: " ", faint: "░", muted: "▒" };
const MAX_CELL_HEIGHT = 3;

function roleOf(color: Color): ColorName {
  if (Object.hasOwn(COLORS, color)) return COLORS[color];
  throw new TypeError(`there is no colour "${color}"; the colours are ${Object.keys(COLORS).join(", ")}`);
}

function whole(value: number): number {
  if (typeof value === "number" && !Number.isNaN(value)) return Math.floor(value);
  throw new TypeError(`a position or size must be a number, not ${value}`);
}

/** A pane as a game sees it. */
export class PaneCanvas implements Canvas {
  readonly #pane: Pane;
  readonly #theme: Theme;

  constructor(pane: Pane, theme: Theme) {
    this.#pane = pane;
    this.#theme = theme;
  }

  static unwrap(canvas: Canvas): { readonly pane: Pane; readonly theme: Theme } {
    if (canvas instanceof PaneCanvas) return { pane: canvas.#pane, theme: canvas.#theme };
    throw new TypeError("onClick needs a part of the canvas, and then a move");
  }

  get width(): number {
    return this.#pane.width;
  }

  get height(): number {
    return this.#pane.height;
  }

  text(x: number, y: number, text: string | number, style?: Style): void {
    this.#pane.text(whole(x), whole(y), String(text), this.#style(style));
  }

  centre(y: number, text: string | number, style?: Style): void {
    this.#pane.centre(whole(y), String(text), this.#style(style));
  }

  paragraph(y: number, text: string | number, style?: Style): number {
    return drawParagraph(this.#pane, whole(y), String(text), this.#style(style));
  }

  pixels(width: number, height: number, colorAt: (x: number, y: number) => Color | undefined): void {
    const theme = this.#theme;
    drawPixels(this.#pane, theme, { width: whole(width), height: whole(height) }, (x, y) => {
      const color = colorAt(x, y);
      return color && color !== "background" ? theme[roleOf(color)] : undefined;
    });
  }

  bigText(x: number, y: number, text: string | number, size: TextSize, style?: Style): void {
    const origin = { x: whole(x), y: whole(y) };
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
    drawStatus(this.#pane, this.#theme, String(title), roleOf(color), Object.entries(figures));
  }

  box(title = "", color: Color = "faint"): Canvas {
    return this.#on(drawBox(this.#pane, this.#theme, String(title), this.#theme[roleOf(color)]));
  }

  part(x: number, y: number, width = this.width, height = this.height): Canvas {
    return this.#on(this.#pane.part(whole(x), whole(y), whole(width), whole(height)));
  }

  centred(width: number, height: number): Canvas {
    return this.#on(this.#pane.centred(Math.min(whole(width), this.width), Math.min(whole(height), this.height)));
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

  #on(pane: Pane): Canvas {
    return new PaneCanvas(pane, this.#theme);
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
