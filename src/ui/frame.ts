import { textWidth, truncate, wrap } from "../base/text.ts";
import type { Color } from "../terminal/color.ts";
import type { Pane, Style } from "../terminal/pane.ts";
import type { Hint } from "./screen.ts";
import type { Theme } from "./theme.ts";

/** Draws a border with a title around an emptied pane, and returns the inside. */
export function drawBox(pane: Pane, theme: Theme, title = "", color: Color = theme.faint): Pane {
  const style = { fg: color, bg: theme.background };
  const rule = "─".repeat(Math.max(0, pane.width - 2));
  pane.inset(1, 1).fill(" ", style);
  for (const x of [0, pane.width - 1]) pane.part(x, 0, 1).fill("│", style);
  pane.text(0, 0, `╭${rule}╮`, style);
  pane.text(0, pane.height - 1, `╰${rule}╯`, style);
  const heading = { fg: color === theme.faint ? theme.text : color, bold: true };
  if (title !== "") pane.text(2, 0, ` ${truncate(title, pane.width - 6)} `, heading);
  return pane.inset(1, 1);
}

/** Draws a box in the middle with room for this much content, and returns that room. */
export function drawDialog(pane: Pane, theme: Theme, title: string, width: number, height: number): Pane {
  const inside = drawBox(pane.centred(width + 6, height + 4), theme, title, theme.accent);
  return inside.inset(inside.width >= width + 4 ? 2 : 1, inside.height >= height + 2 ? 1 : 0);
}

/** Draws wrapped text, and returns the row after it. */
export function drawParagraph(pane: Pane, y: number, text: string, style: Style): number {
  const lines = wrap(text, pane.width);
  for (const [row, line] of lines.entries()) pane.text(0, y + row, line, style);
  return y + lines.length;
}

/** A bar that is filled to the given share. */
export function drawMeter(pane: Pane, theme: Theme, share: number, color: Color): void {
  const filled = Math.round(Math.max(0, Math.min(1, share)) * pane.width);
  pane.text(0, 0, (theme.ascii ? "#" : "━").repeat(filled), { fg: color });
  pane.text(filled, 0, (theme.ascii ? "." : "┄").repeat(pane.width - filled), { fg: theme.faint });
}

export function keysLabel(keys: string, theme: Theme): string {
  if (!theme.ascii) return keys;
  return keys.replace("←↑↓→", "Arrows").replace("↑↓", "Up/Down").replace("←→", "Left/Right");
}

/** As many hints as fit on a line. The last is the way out or to the help, and always stays. */
export function drawHints(pane: Pane, theme: Theme, hints: readonly Hint[]): void {
  const shown = hints.map(([keys, action]) => [keysLabel(keys, theme), action] as const);
  const gap = pane.width < 60 ? 2 : 3;
  const width = (): number => shown.reduce((sum, [keys, action]) => sum + textWidth(keys + action) + 1 + gap, -gap);
  while (shown.length > 1 && width() > pane.width) shown.splice(-2, 1);
  let x = (pane.width - width()) >> 1;
  for (const [keys, action] of shown) {
    x = pane.text(x, 0, keys, { fg: theme.text, bold: true });
    x = pane.text(x + 1, 0, action, { fg: theme.muted }) + gap;
  }
}
