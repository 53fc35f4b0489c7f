import type { Color } from "./color.ts";
import type { Grid } from "./grid.ts";
import type { Pane } from "./pane.ts";
import type { SharedCells } from "./shared-cells.ts";

/** Changes to a frame that is already showing. Their cost follows what is changed, and not the size of the window. */
export interface Patch {
  /** Sets one narrow character. The cell must not be part of a wide one. */
  cell(x: number, y: number, glyph: number, ink: number, paper: Color): void;
  /** Sets the shared cells with indexes from `from` up to `to`, as `cell` would. */
  shared(cells: SharedCells, from: number, to: number): void;
  /** Clears a part of the window to that colour, and draws it again. */
  area(pane: Pane, paper: Color, draw: (pane: Pane) => void): void;
}

/** A patch that draws on a grid, so that the same code can draw a whole frame. */
export function patchOn(grid: Grid): Patch {
  return {
    cell: (x, y, glyph, ink, paper) => grid.set(y * grid.width + x, glyph, ink, paper),
    shared: (cells, from, to) => cells.drawOn(grid, from, to),
    area(pane, paper, draw) {
      pane.fill(" ", { bg: paper });
      draw(pane);
    },
  };
}
