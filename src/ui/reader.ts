// Code, and what code prints: text whose spaces matter, and whose lines may have any length.

import { clamp } from "../base/numbers.ts";
import { graphemeWidth, isSimple, printable, truncate } from "../base/text.ts";
import { directionOf, isClick, keyName, wheelOf } from "../terminal/input.ts";
import type { Pane } from "../terminal/pane.ts";
import type { Handout } from "../terminal/web-page.ts";
import type { ScreenMaker } from "./screen.ts";
import type { ColorName, Theme } from "./theme.ts";

const TAB = "    ";
const WHEEL_ROWS = 3;

/** Breaks after a space where it can. It counts by code points, which is quick for a whole file and never too few. */
function breakLine(line: string, columns: number): string[] {
  const simple = isSimple(line);
  const rows: string[] = [];
  let [row, word] = ["", ""];
  let [used, wordWidth] = [0, 0];
  for (const character of line) {
    const width = simple ? 1 : Math.max(1, graphemeWidth(character));
    if (used + width > columns && used > 0) {
      const carried = row.trim() !== "" && wordWidth + width <= columns;
      rows.push(carried ? row : row + word);
      if (!carried) [word, wordWidth] = ["", 0];
      [row, used] = ["", wordWidth];
    }
    word += character;
    wordWidth += width;
    used += width;
    if (character === " ") [row, word, wordWidth] = [row + word, "", 0];
  }
  return [...rows, row + word];
}

/** The text's lines, with spaces for tabs and with nothing that a terminal would obey. */
export function codeLines(text: string): string[] {
  return text
    .trimEnd()
    .split(/\r?\n/)
    .map((line) => printable(line.replaceAll("\t", TAB)));
}

/** The rows of a program, each line after its number. */
export function numberedRows(source: string, columns: number): string[] {
  const lines = codeLines(source);
  const digits = String(lines.length).length;
  return lines.flatMap((line, index) =>
    breakLine(line, columns - digits - 3).map(
      (row, part) => `${(part === 0 ? String(index + 1) : "").padStart(digits)} │ ${row}`,
    ),
  );
}

export function codeRows(text: string, columns: number): string[] {
  return codeLines(text).flatMap((line) => breakLine(line, columns));
}

export interface Row {
  readonly text: string;
  readonly color?: ColorName;
  readonly bold?: boolean;
}

export function drawRows(pane: Pane, theme: Theme, rows: readonly Row[], top: number): void {
  for (const [y, { text, color = "text", bold }] of rows.slice(top, top + pane.height).entries())
    pane.text(0, y, text, { fg: theme[color], bold });
}

interface Reading {
  readonly title: string;
  rows(columns: number): readonly Row[];
  /** The row to begin at. */
  top?(columns: number): number;
  readonly handouts?: readonly Handout[];
}

/** A terminal keeps the mouse, for selecting. On a page, a tap on the upper or lower half turns the page. */
export function readerScreen({ title, rows, top: first, handouts }: Reading): ScreenMaker<void> {
  return (view) => {
    let top: number | undefined;
    let drawn = { width: 0, rows: [] as readonly Row[], height: 1 };
    const last = (): number => Math.max(0, drawn.rows.length - drawn.height);
    const shownTop = (): number => Math.min(top ?? (drawn.width && first?.(drawn.width)) ?? 0, last());
    return {
      hints: [
        ["↑↓", "scroll"],
        ["←→", "page"],
        ["Esc", "back"],
      ],
      mouse: view.inBrowser ? "clicks" : "none",
      handouts,
      input(input) {
        const { height } = drawn;
        const key = directionOf(input) ?? keyName(input);
        if (key === "escape") return view.close();
        const pages = { left: -1, pageup: -1, right: 1, pagedown: 1, " ": 1, home: -Infinity, end: Infinity }[key];
        const tapped = isClick(input) ? (2 * input.y < height ? -1 : 1) : 0;
        const step = { up: -1, down: 1 }[key] ?? ((pages ?? tapped) * height || WHEEL_ROWS * wheelOf(input));
        top = clamp(shownTop() + step, 0, last());
      },
      draw(window, theme) {
        const sheet = window.part(0, 2);
        const { width, height } = sheet;
        drawn = { width, height, rows: drawn.width === width ? drawn.rows : rows(width) };
        const shown = shownTop();
        const place = last() > 0 ? `${Math.floor((100 * (shown + height)) / drawn.rows.length)}%` : "";
        window.text(0, 0, truncate(title, width - 5), { fg: theme.accent, bold: true });
        window.right(0, place, { fg: theme.muted });
        window.part(0, 1, width, 1).fill("─", { fg: theme.faint });
        drawRows(sheet, theme, drawn.rows, shown);
      },
    };
  };
}
