import type { Color } from "../terminal/color.ts";
import type { Pane } from "../terminal/pane.ts";
import { drawPixels } from "./pixels.ts";
import type { Theme } from "./theme.ts";

/** A line through the values from left to right, with the highest and the lowest written beside it. */
export function drawChart(pane: Pane, theme: Theme, values: readonly number[], color: Color): void {
  const low = Math.min(...values);
  const high = Math.max(...values);
  const margin = Math.max(String(high).length, String(low).length) + 1;
  pane.text(0, 0, String(high), { fg: theme.muted });
  if (low < high) pane.text(0, pane.height - 1, String(low), { fg: theme.muted });
  pane.part(margin - 1, 0, 1).fill("│", { fg: theme.faint });
  const plot = pane.part(margin, 0);
  const size = { width: plot.width, height: 2 * plot.height };
  const levels = Array.from({ length: size.width }, (_, x) => {
    const place = (x * (values.length - 1)) / Math.max(1, size.width - 1);
    const before = values[Math.floor(place)] ?? low;
    const value = before + ((values[Math.ceil(place)] ?? low) - before) * (place % 1);
    return Math.round(((high - value) / Math.max(1, high - low)) * (size.height - 1));
  });
  drawPixels(plot, theme, size, (x, y) => {
    const level = levels[x] ?? 0;
    const last = levels[x - 1] ?? level;
    // A steep stretch is filled in, so that the line has no gaps.
    return y === level || (y - level) * (y - last) < 0 ? color : undefined;
  });
}
