import { textWidth, truncate, wrap } from "../base/text.ts";
import type { Color } from "../terminal/color.ts";
import type { Pane, Style } from "../terminal/pane.ts";
import type { Hint } from "./screen.ts";
import type { Theme } from "./theme.ts";

const TITLE_ROWS = 3;
const FOOTER_ROWS = 3;

/** The lines of the title of a box that is this wide. The first is in the border. */
export function titleLines(title: string, width: number): string[] {
  return wrapAtMost(title, width - 6, TITLE_ROWS);
}

/** Wraps into no more than that many lines, and cuts the last. Text that fits keeps its spaces. */
export function wrapAtMost(text: string, columns: number, most: number): string[] {
  if (textWidth(text) <= columns) return [text];
  const lines = wrap(text, columns);
  return lines.length <= most
    ? lines
    : [...lines.slice(0, most - 1), truncate(lines.slice(most - 1).join(" "), columns)];
}

/** Draws a border with a title around an emptied pane, and returns the inside, below any further lines of the title. */
export function drawBox(pane: Pane, theme: Theme, title = "", color: Color = theme.faint): Pane {
  const style = { fg: color, bg: theme.background };
  const rule = "─".repeat(Math.max(0, pane.width - 2));
  pane.inset(1, 1).fill(" ", style);
  for (const x of [0, pane.width - 1]) pane.part(x, 0, 1).fill("│", style);
  pane.text(0, 0, `╭${rule}╮`, style);
  pane.text(0, pane.height - 1, `╰${rule}╯`, style);
  const heading = { fg: color === theme.faint ? theme.text : color, bold: true };
  const lines = titleLines(title, pane.width);
  if (title !== "") for (const [y, line] of lines.entries()) pane.text(2, y, ` ${line} `, heading);
  return pane.inset(1, 1).part(0, lines.length - 1);
}

/** Draws a box in the middle with room for this much content, and returns that room. */
export function drawDialog(pane: Pane, theme: Theme, title: string, width: number, height: number): Pane {
  const titleRows = titleLines(title, Math.min(pane.width, width + 6)).length;
  const inside = drawBox(pane.centred(width + 6, height + 3 + titleRows), theme, title, theme.accent);
  return inside.inset(inside.width >= width + 4 ? 2 : 1, inside.height >= height + 2 ? 1 : 0);
}

/** Draws wrapped text, and returns the row after it. */
export function drawParagraph(pane: Pane, y: number, text: string, style: Style): number {
  const lines = wrap(text, pane.width);
  for (const [row, line] of lines.entries()) pane.text(0, y + row, line, style);
  return y + lines.length;
}

/** Draws wrapped text with each line centred, and returns the row after it. */
export function drawCentred(pane: Pane, y: number, text: string, style: Style): number {
  const lines = wrapAtMost(text, pane.width, Math.max(1, pane.height - y));
  for (const [row, line] of lines.entries()) pane.centre(y + row, line, style);
  return y + lines.length;
}

/** Draws a message on the last row. A long one covers some rows above it. */
export function drawFooter(pane: Pane, theme: Theme, text: string, style: Style, align: "left" | "centre"): void {
  const lines = wrapAtMost(text, pane.width, FOOTER_ROWS);
  const area = pane.part(0, pane.height - lines.length);
  if (lines.length > 1) area.fill(" ", { bg: theme.background });
  for (const [y, line] of lines.entries()) {
    if (align === "left") area.text(0, y, line, style);
    else area.centre(y, line, style);
  }
}

/** Draws lines that call for attention over the first rows. */
export function drawBanner(pane: Pane, theme: Theme, lines: readonly string[]): void {
  const style = { fg: theme.yellow, bg: theme.background, bold: true, inverse: true };
  pane.part(0, 0, pane.width, lines.length).fill(" ", style);
  for (const [y, line] of lines.entries()) pane.centre(y, line, style);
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

interface PlacedHint {
  readonly hint: Hint;
  readonly left: number;
  readonly right: number;
}

/** As many hints as fit on a line. The last is the way out or to the help, and always stays. */
export function placeHints(columns: number, theme: Theme, hints: readonly Hint[]): PlacedHint[] {
  const shown = [...hints];
  const gap = columns < 60 ? 2 : 3;
  const widthOf = ([keys, action]: Hint): number => textWidth(keysLabel(keys, theme) + action) + 1;
  const width = (): number => shown.reduce((sum, hint) => sum + widthOf(hint) + gap, -gap);
  while (shown.length > 1 && width() > columns) shown.splice(-2, 1);
  let next = (columns - width()) >> 1;
  return shown.map((hint) => {
    const left = next;
    next += widthOf(hint) + gap;
    return { hint, left, right: next - gap };
  });
}

export function drawHints(pane: Pane, theme: Theme, hints: readonly Hint[]): void {
  for (const { hint, left } of placeHints(pane.width, theme, hints)) {
    const [keys, action] = hint;
    const end = pane.text(left, 0, keysLabel(keys, theme), { fg: theme.text, bold: true });
    pane.text(end + 1, 0, action, { fg: theme.muted });
  }
}
