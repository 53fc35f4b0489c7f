import { clamp } from "../../base/numbers.ts";
import { printable, textWidth, wrap } from "../../base/text.ts";
import type { Pane, Style } from "../../terminal/pane.ts";
import type { Theme } from "../../ui/theme.ts";
import type { Line, Problem } from "./journal.ts";

const LABEL_WIDTH = 9;

interface Row {
  readonly label?: string;
  readonly text: string;
  readonly style: Style;
}

/** A heading across a pane's first row. */
export function drawRule(pane: Pane, theme: Theme, title: string, style: Style): void {
  pane.part(0, 0, pane.width, 1).fill("─", { fg: theme.faint });
  pane.text(1, 0, ` ${title} `, style);
}

function problemRows({ message, line, code, label }: Problem, width: number, theme: Theme): Row[] {
  const said = wrap(`! ${label ? `${label}: ` : ""}${message}`, width).map((text) => ({
    text,
    style: { fg: theme.red, bold: true },
  }));
  const quoted = line ? wrap(`Line ${line}: ${code ?? ""}`, width).slice(0, 2) : [];
  return [...said, ...quoted.map((text) => ({ text, style: { fg: theme.text, bold: true } }))];
}

/** Keeps the spaces at the start of a line, which a traceback or a printed board needs. */
function rowsOf({ label, text, kind }: Line, before: Line | undefined, width: number, theme: Theme): Row[] {
  const shown = printable(text.replaceAll("\t", "  ").slice(0, 2000));
  const style = { fg: kind === "note" ? theme.yellow : theme.text };
  return (textWidth(shown) <= width ? [shown] : wrap(shown, width)).map((part, index) => ({
    label: index === 0 && label !== before?.label ? label : "",
    text: part,
    style,
  }));
}

/** The newest lines, and under them the problem. */
export class JournalPane {
  /** How many of the newest lines are scrolled out of sight. */
  #hidden = 0;
  #count = 0;

  scroll(lines: number): void {
    this.#hidden = clamp(this.#hidden - lines, 0, Math.max(0, this.#count - 1));
  }

  toEnd(): void {
    this.#hidden = 0;
  }

  /** The rows that the problem needs, with the heading. */
  heightFor(problem: Problem | undefined, width: number, theme: Theme): number {
    return 1 + (problem ? problemRows(problem, width, theme).length : 0);
  }

  draw(pane: Pane, theme: Theme, lines: readonly Line[], problem: Problem | undefined): void {
    const body = pane.part(0, 1);
    const pinned = problem ? problemRows(problem, body.width, theme).slice(0, body.height) : [];
    const room = body.height - pinned.length;
    const rows: Row[] = [];
    let first = Math.max(0, lines.length - this.#hidden);
    this.#count = lines.length;
    while (first > 0 && rows.length < room) {
      first--;
      rows.unshift(...rowsOf(lines[first] as Line, lines[first - 1], body.width - LABEL_WIDTH, theme));
    }
    const shown = rows.slice(Math.max(0, rows.length - room));
    const more = [first > 0 || rows.length > room ? "PgUp" : [], this.#hidden > 0 ? "PgDn" : []].flat();
    drawRule(pane, theme, "Output", { fg: theme.muted });
    if (more.length > 0) pane.right(0, ` ${more.join(" ")} more ─`, { fg: theme.muted });
    if (shown[0]) shown[0] = { ...shown[0], label: shown[0].label || lines[first]?.label };
    if (lines.length === 0 && !problem) body.text(0, 0, "What your code prints comes here.", { fg: theme.muted });
    for (const [y, { label, text, style }] of [...shown, ...pinned].entries()) {
      if (label) body.text(0, y, label, { fg: theme.muted });
      body.text(label === undefined ? 0 : LABEL_WIDTH, y, text, style);
    }
  }
}
