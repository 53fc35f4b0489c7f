import { clamp, modulo } from "../base/numbers.ts";
import { textWidth, truncate } from "../base/text.ts";
import { directionOf, type Input, isClick, keyName, type Point, wheelOf } from "../terminal/input.ts";
import type { Pane } from "../terminal/pane.ts";
import { wrapAtMost } from "./frame.ts";
import type { Hint } from "./screen.ts";
import type { ColorName, Theme } from "./theme.ts";
import { visibleRange } from "./viewport.ts";

export interface MenuItem {
  readonly label: string;
  /** Shown at the right. */
  readonly detail?: string;
  readonly color?: ColorName;
  /** Leaves an empty row above the item, where there is room. */
  readonly apart?: boolean;
  choose?(): void;
  /** Left and right, and Enter if there is no `choose`. */
  adjust?(step: 1 | -1): void;
}

interface Line {
  readonly label: string;
  readonly detail: string;
}

/** A place to click. Where two overlap, the later one counts. */
interface Target {
  readonly area: Pane;
  readonly index: number;
  readonly effect: "choose" | "back" | "forward" | "select";
}

const LABEL_ROWS = 3;

export const MENU_HINTS: readonly Hint[] = [
  ["↑↓", "choose"],
  ["Enter", "open"],
  ["Esc", "back"],
];

/** An item that steps through a list of values. */
export function optionItem<T>(
  label: string,
  values: readonly T[],
  value: T,
  change: (value: T) => void,
  show: (value: T) => string = String,
): MenuItem {
  const adjust = (step: number): void => change(values[modulo(values.indexOf(value) + step, values.length)] ?? value);
  return { label, detail: show(value), adjust };
}

/** Which way a click turns `◂ value ▸`, in text that starts at the left of that row. */
export function stepClicked(row: Pane, text: string, input: Input): 1 | -1 | undefined {
  if (!isClick(input) || !row.contains(input.x, input.y)) return undefined;
  return input.x - row.left < (text.indexOf("◂") + textWidth(text)) / 2 ? -1 : 1;
}

/** A list to pick from. `items` is called at each use, so the items can change. */
export class Menu {
  #selected: number;
  /** Where the items were last drawn, for the mouse. */
  #targets: Target[] = [];

  constructor(
    readonly items: () => readonly MenuItem[],
    selected = 0,
  ) {
    this.#selected = selected;
  }

  get selected(): number {
    return clamp(this.#selected, 0, this.items().length - 1);
  }

  set selected(index: number) {
    this.#selected = index;
  }

  /** The menu's height if every item fits on one row. */
  get height(): number {
    return this.items().reduce((rows, item) => rows + (item.apart ? 2 : 1), 0);
  }

  /** The menu's height at this width, up to `most` rows. */
  heightAt(width: number, most: number): number {
    const items = this.items().slice(0, most);
    return Math.min(
      most,
      items.reduce((rows, item) => rows + linesOf(item, width).length + (item.apart ? 1 : 0), 0),
    );
  }

  input(input: Input): void {
    const items = this.items();
    const item = items[this.selected];
    if (!item) return;
    const direction = directionOf(input);
    const key = keyName(input);
    const leap = wheelOf(input) || { pageup: -10, pagedown: 10, home: -items.length, end: items.length }[key];
    if (isClick(input)) this.#click(input);
    else if (direction === "up" || key === "shift+tab") this.#selected = modulo(this.selected - 1, items.length);
    else if (direction === "down" || key === "tab") this.#selected = modulo(this.selected + 1, items.length);
    else if (direction) item.adjust?.(direction === "left" ? -1 : 1);
    else if (leap) this.#selected = clamp(this.selected + leap, 0, items.length - 1);
    else if (key === "enter" || key === " ") item.choose ? item.choose() : item.adjust?.(1);
  }

  #click({ x, y }: Point): void {
    const target = this.#targets.findLast(({ area }) => area.contains(x, y));
    const item = target && this.items()[target.index];
    if (!item) return;
    this.#selected = target.index;
    if (target.effect === "back") item.adjust?.(-1);
    else if (target.effect === "forward") item.adjust?.(1);
    else if (target.effect === "choose") item.choose ? item.choose() : item.adjust?.(1);
  }

  draw(pane: Pane, theme: Theme): void {
    const items = this.items();
    const selected = this.selected;
    const roomy = this.heightAt(pane.width, pane.height + 1) <= pane.height;
    const heights = (index: number): number => linesOf(items[index] as MenuItem, pane.width).length;
    const { first, end } = visibleRange(selected, pane.height, items.length, heights);
    let y = 0;
    this.#targets = [];
    for (const [offset, item] of items.slice(first, end).entries()) {
      const index = first + offset;
      const lines = linesOf(item, pane.width);
      if (item.apart && roomy) y++;
      const area = pane.part(0, y, pane.width, lines.length);
      y += lines.length;
      drawItem(area, theme, item, lines, index === selected);
      this.#targets.push({ area, index, effect: "choose" });
      if (!item.adjust) continue;
      // A finger is wider than an arrow, so the cells beside it count too.
      const arrow = area.width - 1 - textWidth(lines.at(-1)?.detail ?? "");
      const row = area.part(0, lines.length - 1);
      this.#targets.push({ area: row.part(arrow - 2, 0, 4), index, effect: "back" });
      this.#targets.push({ area: row.part(row.width - 3, 0), index, effect: "forward" });
    }
    const drawArrow = (row: number, arrow: string, index: number): void => {
      pane.right(row, arrow, { fg: theme.muted });
      this.#targets.push({ area: pane.part(pane.width - 2, row, 2, 1), index, effect: "select" });
    };
    if (first > 0) drawArrow(0, "▲", first - 1);
    if (end < items.length) drawArrow(pane.height - 1, "▼", end);
  }
}

/** An item on one row or, where that would cut it, on several, with the detail on the last. */
function linesOf(item: MenuItem, width: number): Line[] {
  const room = width - 4;
  const detail = truncate(item.adjust ? `◂ ${item.detail} ▸` : (item.detail ?? ""), room);
  const lines = wrapAtMost(item.label, room, LABEL_ROWS).map((label) => ({ label, detail: "" }));
  const last = lines.at(-1)?.label ?? "";
  if (detail === "") return lines;
  return textWidth(last + detail) < room
    ? [...lines.slice(0, -1), { label: last, detail }]
    : [...lines, { label: "", detail }];
}

function drawItem(area: Pane, theme: Theme, item: MenuItem, lines: readonly Line[], selected: boolean): void {
  const color = theme[item.color ?? (selected ? "accent" : "text")];
  const style = { fg: color, bold: selected, inverse: selected };
  if (selected) area.fill(" ", style);
  for (const [y, { label, detail }] of lines.entries()) {
    area.text(0, y, `${selected && y === 0 ? " ▸" : "  "} ${label}`, style);
    area.part(0, 0, area.width - 1).right(y, detail, selected ? style : { fg: theme.muted });
  }
}
