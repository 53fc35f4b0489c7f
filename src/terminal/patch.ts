import type { Color } from "./color.ts";
import type { Grid } from "./grid.ts";
import type { Pane } from "./pane.ts";

/** Changes to a frame that is already showing. Their cost follows what is changed, and not the size of the window. */
export interface Patch {
  /** A narrow character, at a place in the window where no wide one is. */
  cell(x: number, y: number, glyph: number, ink: number, paper: Color): void;
  /** Clears a part of the window to that colour, and draws it again. */
  area(pane: Pane, paper: Color, draw: (pane: Pane) => void): void;
}

/** The same calls as part of drawing a whole frame. */
export function patchOn(grid: Grid): Patch {
  return {
    cell: (x, y, glyph, ink, paper) => grid.set(y * grid.width + x, glyph, ink, paper),
    area(pane, paper, draw) {
      pane.fill(" ", { bg: paper });
      draw(pane);
    },
  };
}
