import { textWidth } from "../base/text.ts";
import type { Size } from "../terminal/grid.ts";
import type { Point } from "../terminal/input.ts";
import type { Pane } from "../terminal/pane.ts";
import type { Theme } from "./theme.ts";

/** A drawable image, which may be larger than the window. */
export interface Picture extends Size {
  /** The cell that a cropped preview should show. Defaults to the top left. */
  readonly focus?: Point;
  /** Fills the pane with the part that begins at that cell. */
  draw(pane: Pane, theme: Theme, corner: Point): void;
}

export function textPicture(lines: readonly string[]): Picture {
  return {
    width: lines.reduce((widest, line) => Math.max(widest, textWidth(line)), 0),
    height: lines.length,
    draw(pane, theme, corner) {
      for (const [y, line] of lines.slice(corner.y, corner.y + pane.height).entries())
        pane.text(-corner.x, y, line, { fg: theme.text });
    },
  };
}

/** One picture above another. */
export function stackPictures(upper: Picture, lower: Picture): Picture {
  return {
    width: Math.max(upper.width, lower.width),
    height: upper.height + lower.height,
    draw(pane, theme, { x, y }) {
      if (x < upper.width) upper.draw(pane, theme, { x, y });
      lower.draw(pane.part(0, upper.height - y), theme, { x, y: Math.max(0, y - upper.height) });
    },
  };
}
