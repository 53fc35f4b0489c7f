import type { Pane } from "../terminal/pane.ts";
import { bigHeight, bigWidth, drawBig } from "../ui/big-text.ts";
import type { ColorName, Theme } from "../ui/theme.ts";

const COLORS: readonly ColorName[] = ["red", "orange", "yellow", "green", "cyan", "blue", "accent"];

/** Draws the title as large as the pane and the big letters allow, and returns the row below it. */
export function drawLogo(pane: Pane, theme: Theme, top: number, title: string): number {
  const name = title.toUpperCase();
  if (!/^[A-Z0-9 !?.:+-]+$/.test(name) || bigWidth(name, "small") > pane.width) {
    pane.centre(top, title, { fg: theme.accent, bold: true });
    return top + 1;
  }
  const scale = pane.width >= bigWidth(name, "large") && pane.height >= 22 ? "large" : "small";
  const place = pane.part((pane.width - bigWidth(name, scale)) >> 1, top);
  drawBig(place, theme, name, scale, (index) => ({ fg: theme[COLORS[index % COLORS.length] ?? "text"] }));
  return top + bigHeight(scale, theme);
}
