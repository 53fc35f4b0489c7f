import { clamp, modulo } from "../base/numbers.ts";
import { textWidth, truncate } from "../base/text.ts";
import { directionOf, type Input, keyName } from "../terminal/input.ts";
import type { Pane } from "../terminal/pane.ts";
import type { Hint } from "./screen.ts";
import type { ColorName, Theme } from "./theme.ts";
import { scrollTo } from "./viewport.ts";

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

/** A list to pick from. It asks for its items each time, so they can follow what they show. */
export class Menu {
  #selected: number;
  /** Where the items were last drawn, for the mouse. */
  readonly #rows = new Map<number, Pane>();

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

  get height(): number {
    return this.items().reduce((rows, item) => rows + (item.apart ? 2 : 1), 0);
  }

  input(input: Input): void {
    const items = this.items();
    if (input.type === "mouse") {
      const [index] = [...this.#rows].find(([, row]) => row.contains(input.x, input.y)) ?? [];
      if (index === undefined || input.action !== "press" || input.button !== "left") return;
      this.#selected = index;
      items[index]?.choose?.();
      return;
    }
    const item = items[this.selected];
    if (!item) return;
    const direction = directionOf(input);
    const key = keyName(input);
    const leap = { pageup: -10, pagedown: 10, home: -items.length, end: items.length }[key];
    if (direction === "up" || key === "shift+tab") this.#selected = modulo(this.selected - 1, items.length);
    else if (direction === "down" || key === "tab") this.#selected = modulo(this.selected + 1, items.length);
    else if (direction) item.adjust?.(direction === "left" ? -1 : 1);
    else if (leap) this.#selected = clamp(this.selected + leap, 0, items.length - 1);
    else if (key === "enter" || key === " ") item.choose ? item.choose() : item.adjust?.(1);
  }

  draw(pane: Pane, theme: Theme): void {
    const items = this.items();
    const selected = this.selected;
    const roomy = this.height <= pane.height;
    const first = scrollTo(selected, pane.height, items.length);
    let y = 0;
    this.#rows.clear();
    for (const [offset, item] of items.slice(first, first + pane.height).entries()) {
      if (item.apart && roomy) y++;
      const row = pane.part(0, y++, pane.width, 1);
      this.#rows.set(first + offset, row);
      drawItem(row, theme, item, first + offset === selected);
    }
    if (first > 0) pane.right(0, "▲", { fg: theme.muted });
    if (first + pane.height < items.length) pane.right(pane.height - 1, "▼", { fg: theme.muted });
  }
}

function drawItem(row: Pane, theme: Theme, item: MenuItem, selected: boolean): void {
  const color = theme[item.color ?? (selected ? "accent" : "text")];
  const style = { fg: color, bold: selected, inverse: selected };
  if (selected) row.fill(" ", style);
  const room = Math.max(row.width >> 1, row.width - 6 - textWidth(item.label));
  const detail = truncate(item.adjust ? `◂ ${item.detail} ▸` : (item.detail ?? ""), room);
  const label = truncate(item.label, row.width - 4 - (detail === "" ? 0 : textWidth(detail) + 1));
  row.text(0, 0, `${selected ? " ▸" : "  "} ${label}`, style);
  row.part(0, 0, row.width - 1).right(0, detail, selected ? style : { fg: theme.muted });
}
