import type { Color } from "../game/api.ts";
import type { ColorName } from "../ui/theme.ts";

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

export function roleOf(color: Color): ColorName {
  if (Object.hasOwn(COLORS, color)) return COLORS[color];
  throw new TypeError(`there is no colour "${color}"; the colours are ${Object.keys(COLORS).join(", ")}`);
}

export function whole(value: number): number {
  if (typeof value === "number" && !Number.isNaN(value)) return Math.floor(value);
  throw new TypeError(`a position or size must be a number, not ${value}`);
}
