import { type Color, DEFAULT_COLOR } from "../terminal/color.ts";
import { type Size, SPACE } from "../terminal/grid.ts";
import type { Pane } from "../terminal/pane.ts";
import type { Theme } from "./theme.ts";

const [UPPER, LOWER, FULL] = [0x2580, 0x2584, 0x2588];

/** Draws square pixels, two to a cell, from the pane's top left corner. A pixel without a colour is the background. */
export function drawPixels(
  pane: Pane,
  theme: Theme,
  { width, height }: Size,
  colorAt: (x: number, y: number) => Color | undefined,
  background: Color = theme.background,
): void {
  const { grid } = pane;
  for (let y = 0; y < Math.min(height, 2 * pane.height); y += 2) {
    for (let x = 0; x < Math.min(width, pane.width); x++) {
      const top = colorAt(x, y);
      const bottom = y + 1 < height ? colorAt(x, y + 1) : undefined;
      const cell = (pane.top + (y >> 1)) * grid.width + pane.left + x;
      if (top === undefined) grid.set(cell, bottom === undefined ? SPACE : LOWER, bottom ?? DEFAULT_COLOR, background);
      else if (top !== bottom) grid.set(cell, UPPER, top, bottom ?? background);
      else if (theme.depth < 8) grid.set(cell, FULL, top, background);
      // A background fills the gaps that some fonts leave between blocks.
      else grid.set(cell, SPACE, DEFAULT_COLOR, top);
    }
  }
}
