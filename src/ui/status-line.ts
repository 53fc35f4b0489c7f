import type { Pane } from "../terminal/pane.ts";
import type { ColorName, Theme } from "./theme.ts";

export type Figure = readonly [label: string, value: string | number | undefined];

/** The line above a board: the game's name at the left, and at the right as many of the figures as fit. */
export function drawStatus(
  pane: Pane,
  theme: Theme,
  title: string,
  color: ColorName,
  figures: readonly Figure[],
): void {
  const titleEnd = pane.text(0, 0, title, { fg: theme[color], bold: true });
  const shown = figures.flatMap(([label, value]) => (value === undefined ? [] : [[label, String(value)] as const]));
  const width = (): number => shown.reduce((sum, [label, value]) => sum + label.length + value.length + 3, -2);
  while (shown.length > 1 && titleEnd + 2 + width() > pane.width) shown.pop();
  let x = pane.width - width();
  for (const [label, value] of shown) {
    x = pane.text(x, 0, label, { fg: theme.muted });
    x = pane.text(x + 1, 0, value, { fg: theme.text, bold: true }) + 2;
  }
}

/** On the last row, while a board stands still before its clock starts. */
export function drawGetReady(pane: Pane, theme: Theme): void {
  pane.centre(pane.height - 1, " GET READY ", { fg: theme.accent, bg: theme.background, bold: true, inverse: true });
}
