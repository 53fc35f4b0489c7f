import { type Color, colorParameters, DEFAULT_COLOR, indexed, isBright, paletteIndex, rgb } from "../terminal/color.ts";
import { BOLD, DIM, INVERSE, UNDERLINE } from "../terminal/grid.ts";
import { ART_ATTRIBUTES, BLINK, ITALIC } from "./cell.ts";

/** What SGR sequences have selected. */
export interface AnsiPen {
  ink: number;
  paper: Color;
}

/** On DOS, bold meant a bright foreground. With "iCE colours", blinking meant a bright background. */
export interface AnsiDialect {
  readonly dos: boolean;
  readonly ice: boolean;
  /** Whether true colours are written as PabloDraw writes them. */
  readonly pablo?: boolean;
}

const ATTRIBUTE_CODES = [
  [BOLD, 1, 22],
  [DIM, 2, 22],
  [ITALIC, 3, 23],
  [UNDERLINE, 4, 24],
  [BLINK, 5, 25],
  [INVERSE, 7, 27],
] as const;

/** The styles that a cell has no room for, by their codes. */
const DROPPED_STYLES = new Map([
  [6, "fast blinking"],
  [8, "hidden text"],
  [9, "strikethrough"],
  [21, "double underlines"],
  [53, "overlines"],
  [58, "underline colours"],
]);

/** Removes the arguments of an extended colour (SGR 38, 48 or 58) from the list, and returns the colour. */
function takeColor(codes: number[]): Color {
  if (codes.shift() === 5) return indexed((codes.shift() ?? 0) & 255);
  return rgb(codes.splice(0, 3).reduce((value, part) => (value << 8) | (part & 255), 0));
}

/** Applies an SGR sequence to the pen, and adds the names of unsupported styles to `dropped`. */
export function applySgr(pen: AnsiPen, parameters: string, dropped?: Set<string>): void {
  // In the form with colons, a true colour may name a colour space first, and an underline its style.
  const codes = parameters
    .replace(/\b([34]8:2):\d*(?=(:\d+){3})/g, "$1")
    .replace(/\b4:(\d)/g, (_, style) => (style === "0" ? "24" : "4"))
    .split(/[;:]/)
    .map(Number);
  const setColor = (color: Color): void => {
    pen.ink = (pen.ink & ART_ATTRIBUTES) | color;
  };
  for (let code = codes.shift(); code !== undefined; code = codes.shift()) {
    const tens = Math.floor(code / 10);
    const unit = code % 10;
    const style = DROPPED_STYLES.get(code);
    if (style) dropped?.add(style);
    if (code === 0) Object.assign(pen, { ink: 0, paper: 0 });
    else if (code === 58) takeColor(codes);
    else if (tens === 3) setColor(unit === 8 ? takeColor(codes) : unit === 9 ? DEFAULT_COLOR : indexed(unit));
    else if (tens === 4) pen.paper = unit === 8 ? takeColor(codes) : unit === 9 ? DEFAULT_COLOR : indexed(unit);
    else if (tens === 9 && unit < 8) setColor(indexed(8 + unit));
    else if (tens === 10 && unit < 8) pen.paper = indexed(8 + unit);
    for (const [attribute, on, off] of ATTRIBUTE_CODES) {
      if (code === on) pen.ink |= attribute;
      if (code === off) pen.ink &= ~attribute;
    }
  }
}

/** PabloDraw's `CSI 1;R;G;B t` is a foreground, and the same with 0 a background. */
export function applyPabloColor(pen: AnsiPen, [layer, ...parts]: number[]): void {
  const color = takeColor([2, ...parts]);
  if (layer === 1) pen.ink = (pen.ink & ART_ATTRIBUTES) | color;
  else pen.paper = color;
}

/** The bright version of one of the eight dark colours. A true colour stays as it is. */
function brighter(color: Color, fallback: number): Color | undefined {
  const index = color === DEFAULT_COLOR ? fallback : paletteIndex(color);
  if (index === undefined) return color;
  return index < 8 ? indexed(index + 8) : undefined;
}

/** Applies the dialect's meaning of bold and blinking to the pen's colours. */
export function resolve({ ink, paper }: AnsiPen, { dos, ice }: AnsiDialect): AnsiPen {
  const fg = dos && ink & BOLD ? brighter(ink & ~ART_ATTRIBUTES, 7) : undefined;
  const bg = ice && ink & BLINK ? brighter(paper, 0) : undefined;
  const kept = ink & ~(bg ? BLINK : 0);
  return { ink: fg ? (kept & ART_ATTRIBUTES & ~BOLD) | fg : kept, paper: bg ?? paper };
}

export function formatSgr({ ink, paper }: AnsiPen, { dos, ice, pablo }: AnsiDialect): string {
  let trueColors = "";
  const codes: (string | number)[] = [
    0,
    ...ATTRIBUTE_CODES.filter(([attribute]) => ink & attribute).map(([, on]) => on),
  ];
  const add = (color: Color, layer: "fg" | "bg", brightener: number | false): void => {
    const index = paletteIndex(color);
    if (pablo && color !== DEFAULT_COLOR && index === undefined) {
      // Viewers that lack the notation show the nearest dark colour.
      codes.push(colorParameters(color, layer, 4).replace(/^9/, "3").replace(/^10/, "4"));
      trueColors += `\x1b[${layer === "fg" ? 1 : 0};${(color >> 16) & 255};${(color >> 8) & 255};${color & 255}t`;
    } else if (brightener && index !== undefined && isBright(color))
      codes.push(brightener, colorParameters(indexed(index - 8), layer, 24));
    else if (color !== DEFAULT_COLOR) codes.push(colorParameters(color, layer, 24));
  };
  add(ink & ~ART_ATTRIBUTES, "fg", dos && 1);
  add(paper, "bg", ice && 5);
  return `\x1b[${codes.join(";")}m${trueColors}`;
}
