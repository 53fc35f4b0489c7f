import type { Color } from "../terminal/color.ts";
import type { Pane } from "../terminal/pane.ts";
import { wrapAtMost } from "./frame.ts";
import type { Theme } from "./theme.ts";

export interface Medallist {
  readonly rank: number;
  readonly name: string;
  readonly detail: string;
}

export function medalColor(theme: Theme, rank: number): Color {
  return rank === 1 ? theme.yellow : rank === 2 ? theme.text : theme.orange;
}

/** The first three, best first, on steps. It takes eight rows. */
export function drawPodium(pane: Pane, theme: Theme, medallists: readonly Medallist[]): void {
  const third = Math.floor(pane.width / 3);
  const names = medallists.map(({ name }) => wrapAtMost(name, third - 1, 2));
  const nameRows = Math.max(...names.map(({ length }) => length));
  for (const [column, index] of [1, 0, 2].entries()) {
    const medallist = medallists[index];
    if (!medallist) continue;
    const place = Math.min(medallist.rank, 3) - 1;
    const step = pane.part(column * third, 2 * place, third, 8 - 2 * place);
    const color = medalColor(theme, medallist.rank);
    const name = names[index] ?? [];
    for (const [y, line] of name.entries()) step.centre(nameRows - name.length + y, line, { fg: color, bold: true });
    step.centre(nameRows, medallist.detail, { fg: theme.muted });
    step.part(1, nameRows + 1, third - 2).fill(" ", { fg: color, bg: theme.background, inverse: true });
    step.centre(nameRows + 1, String(medallist.rank), { fg: color, bg: theme.background, bold: true, inverse: true });
  }
}
