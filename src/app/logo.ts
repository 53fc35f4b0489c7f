import type { Pane } from "../terminal/pane.ts";
import { bigHeight, bigWidth, drawBig } from "../ui/big-text.ts";
import type { ColorName, Theme } from "../ui/theme.ts";

const NAME = "TTYCADE";
const COLORS: readonly ColorName[] = ["red", "orange", "yellow", "green", "cyan", "blue", "accent"];

/** Draws the name as large as the pane is wide, and returns the row below it. */
export function drawLogo(pane: Pane, theme: Theme, top: number): number {
  const scale = pane.width >= bigWidth(NAME, "large") && pane.height >= 22 ? "large" : "small";
  const place = pane.part((pane.width - bigWidth(NAME, scale)) >> 1, top);
  drawBig(place, theme, NAME, scale, (index) => ({ fg: theme[COLORS[index] ?? "text"] }));
  return top + bigHeight(scale, theme);
}
