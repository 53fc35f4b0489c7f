import type { Scene } from "../../play/mode.ts";
import { drawStatus } from "../../play/status.ts";
import type { Pane } from "../../terminal/pane.ts";
import { bigWidth, drawBig } from "../../ui/big-text.ts";
import { drawBox, drawMeter, wrapAtMost } from "../../ui/frame.ts";
import { palette, type Theme } from "../../ui/theme.ts";
import { scrollTo } from "../../ui/viewport.ts";
import { coinColumns } from "./coin-map.ts";
import { coinsOn, LOOKAHEAD, placeOf, type State } from "./rules.ts";

const mapColors = palette({ scenery: [61, 103, 245, -1, -1, -1] });

/** One line of a map, starting at column `left`: dim scenery, bright coins, and a sparkle where one was taken. */
export function drawMapLine(row: Pane, theme: Theme, line: string, left: number, taken?: (x: number) => boolean): void {
  row.text(-left, 0, line, { fg: mapColors(theme).scenery, dim: theme.depth < 8 });
  for (const x of coinColumns(line)) {
    const glyph = taken?.(x) ? "+" : theme.ascii ? "o" : "●";
    row.text(x - left, 0, glyph, { fg: taken?.(x) ? theme.orange : theme.yellow, bold: true });
  }
}

/** The player's line and the five below it, in a frame that points at coins beyond its sides. */
export function drawShaft(pane: Pane, theme: Theme, state: State): void {
  const { map, x, y } = state;
  const frame = pane.centred(map.width + 2, LOOKAHEAD + 3);
  const shaft = drawBox(frame, theme, "", theme.orange);
  const left = scrollTo(x, shaft.width, map.width);
  shaft.fill(" ", { bg: theme.panel });
  for (let ahead = 0; ahead <= LOOKAHEAD; ahead++) {
    const row = shaft.part(0, ahead, shaft.width, 1);
    const taken = (column: number): boolean => state.taken.has(placeOf(column, y + ahead));
    // A plumb line, which shows where the fall leads.
    row.text(x - left, 0, " ", { bg: theme.background });
    drawMapLine(row, theme, map.lines[y + ahead] ?? "", left, taken);
    if (y + ahead === map.lines.length) row.fill("═", { fg: theme.green });
    const waiting = coinsOn(state, y + ahead).filter((column) => !taken(column));
    const pointer = { fg: theme.yellow, bold: true };
    if (waiting.some((column) => column < left)) frame.text(0, ahead + 1, "◂", pointer);
    if (waiting.some((column) => column >= left + shaft.width)) frame.right(ahead + 1, "▸", pointer);
  }
  const scoring = state.taken.has(placeOf(x, y));
  shaft.text(x - left, 0, "V", { fg: scoring ? theme.yellow : theme.cyan, bold: true, inverse: true });
}

export function drawCoinfall(pane: Pane, theme: Theme, state: State, { best }: Scene): void {
  const { map, taken, streak } = state;
  const banner = pane.height >= 20 ? 6 : 0;
  const area = pane.centred(Math.max(map.width + 2, 44), banner + LOOKAHEAD + 8);
  if (banner > 0) {
    const score = String(taken.size);
    drawBig(area.part((area.width - bigWidth(score, "large")) >> 1, 0), theme, score, "large", () => ({
      fg: theme.yellow,
    }));
  }
  const body = area.part(0, banner);
  drawStatus(body.inset(1, 0), theme, "COINFALL", "yellow", [
    ["Score", `${taken.size}/${map.coins}`],
    ["Best", best],
  ]);
  drawShaft(body.part(0, 1, body.width, LOOKAHEAD + 3), theme, state);
  const footer = body.part(1, LOOKAHEAD + 4, body.width - 2);
  drawMeter(footer, theme, (state.y + LOOKAHEAD) / (map.lines.length + LOOKAHEAD), theme.orange);
  for (const [y, line] of wrapAtMost(state.name, footer.width - 18, footer.height - 1).entries())
    footer.text(0, 1 + y, line, { fg: theme.muted });
  if (streak >= 3) footer.right(1, `${streak} in a row!`, { fg: theme.yellow, bold: true });
}
