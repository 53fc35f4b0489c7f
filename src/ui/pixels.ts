import type { Color } from "../terminal/color.ts";
import type { Size } from "../terminal/grid.ts";
import type { Pane } from "../terminal/pane.ts";
import type { Theme } from "./theme.ts";

/** Draws square pixels, two to a cell, from the pane's top left corner. A pixel without a colour is the background. */
export function drawPixels(
  pane: Pane,
  theme: Theme,
  { width, height }: Size,
  colorAt: (x: number, y: number) => Color | undefined,
  background: Color = theme.background,
): void {
  for (let y = 0; y < Math.min(height, 2 * pane.height); y += 2) {
    for (let x = 0; x < Math.min(width, pane.width); x++) {
      const top = colorAt(x, y);
      const bottom = y + 1 < height ? colorAt(x, y + 1) : undefined;
      if (top === undefined) pane.text(x, y >> 1, bottom === undefined ? " " : "▄", { fg: bottom, bg: background });
      else if (top !== bottom) pane.text(x, y >> 1, "▀", { fg: top, bg: bottom ?? background });
      // A background fills the gaps that some fonts leave between blocks.
      else
        pane.text(x, y >> 1, theme.depth < 8 ? "█" : " ", theme.depth < 8 ? { fg: top, bg: background } : { bg: top });
    }
  }
}
