import { COLOR_NAMES } from "../../art/cell.ts";
import { UsageFailure } from "../../base/failure.ts";
import { graphemes, graphemeWidth, printable, quote } from "../../base/text.ts";
import { type Color, DEFAULT_COLOR, indexed } from "../../terminal/color.ts";
import { Grid } from "../../terminal/grid.ts";
import type { CanvasState } from "./store/canvas-state.ts";

/** The terminal's 16 colours, with the default text colour in place of black, which would not show. */
export const COLORS = ["plain", ...COLOR_NAMES.slice(1)];

export function inkOf(color: number): Color {
  return color === 0 ? DEFAULT_COLOR : indexed(color);
}

/** The code point of a character that can be placed. */
export function parseCharacter(typed: string): number {
  const text = typed.slice(0, 100).normalize("NFC");
  const refuse = (cause: string): never => {
    throw new UsageFailure(`${quote(typed)} cannot be placed: ${cause}.`);
  };
  if (printable(text) !== text) refuse("it has a control character");
  if (graphemes(text).length !== 1) refuse("it is not one character");
  if (graphemeWidth(text) !== 1) refuse(graphemeWidth(text) === 0 ? "it is invisible" : "it is two columns wide");
  if (!/^\P{M}$/u.test(text)) refuse("it has a combining mark, which terminals draw differently");
  if (/[\p{Cn}\p{Co}]/u.test(text)) refuse("Unicode gives it no shape");
  return text.codePointAt(0) ?? 32;
}

export function pictureOf({ canvas, glyphs, colors }: CanvasState): Grid {
  const grid = new Grid(canvas.width, canvas.height);
  grid.glyphs.set(glyphs);
  for (let cell = 0; cell < colors.length; cell++) grid.inks[cell] = inkOf(colors[cell] ?? 0);
  return grid;
}
