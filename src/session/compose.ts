import { textWidth, wrap } from "../base/text.ts";
import { Grid, type Size } from "../terminal/grid.ts";
import { type Input, isClick, type Key } from "../terminal/input.ts";
import { Pane } from "../terminal/pane.ts";
import { drawBanner, drawHints, placeHints } from "../ui/frame.ts";
import { keysOf } from "../ui/hint-keys.ts";
import { type Hint, MIN_SIZE, type Screen } from "../ui/screen.ts";
import type { Theme } from "../ui/theme.ts";
import { bannerLines } from "./notices.ts";

const HELP_HINT: Hint = ["?", "help"];
const KEPT_SIZES = 16;

/** A frame is drawn and encoded in one go, so all players with the same size of window can share one grid. */
const scratchGrids = new Map<number, Grid>();

function scratchGrid({ width, height }: Size): Grid {
  const key = width * 65536 + height;
  let grid = scratchGrids.get(key);
  if (!grid) {
    if (scratchGrids.size >= KEPT_SIZES) scratchGrids.clear();
    grid = new Grid(width, height);
    scratchGrids.set(key, grid);
  }
  return grid;
}

export function fits(screen: Screen, size: Size): boolean {
  const needed = screen.minSize ?? MIN_SIZE;
  return size.width >= needed.width && size.height >= needed.height;
}

function hintsOf({ takesText, hints }: Screen): readonly Hint[] {
  return takesText ? hints : [...hints, HELP_HINT];
}

/** The key that a click on the line of hints stands for. */
export function clickedHint(screen: Screen, size: Size, theme: Theme, input: Input): Key | undefined {
  if (!isClick(input) || input.y !== size.height - 1) return undefined;
  const placed = placeHints(size.width, theme, hintsOf(screen));
  const hint = placed.find(({ left, right }) => input.x >= left && input.x < right)?.hint;
  const [only, other] = hint ? keysOf(hint) : [];
  return only && !other ? { type: "key", name: only.name } : undefined;
}

/** Replaces the line of hints with the first of the texts that fits together with the advice. */
export function drawPrompt(grid: Grid, theme: Theme, texts: readonly string[], advice: string): void {
  const line = new Pane(grid).part(0, grid.height - 1);
  const fitting = texts.map((text) => `${text} ${advice}`).find((text) => textWidth(text) <= line.width);
  drawBanner(line, theme, [fitting ?? advice]);
}

/** The whole window for a stack of screens. The grid is only good until the next call. */
export function compose(stack: readonly Screen[], size: Size, theme: Theme, notice?: string): Grid {
  const grid = scratchGrid(size);
  const window = new Pane(grid);
  const top = stack.at(-1);
  grid.clear(theme.background);
  if (!top) return grid;
  if (!fits(top, size)) {
    const needed = top.minSize ?? MIN_SIZE;
    const lines = wrap(`Too small: needs ${needed.width}x${needed.height}`, size.width);
    const middle = window.centred(size.width, lines.length);
    for (const [y, line] of lines.entries()) middle.centre(y, line, { fg: theme.text, bold: true });
    return grid;
  }
  const body = window.part(0, 0, size.width, size.height - 1);
  const bottom = Math.max(
    0,
    stack.findLastIndex((screen) => !screen.overlay),
  );
  for (const screen of stack.slice(bottom)) screen.draw(body, theme);
  drawHints(window.part(0, size.height - 1), theme, hintsOf(top));
  if (notice !== undefined) drawBanner(window, theme, bannerLines(notice, size));
  return grid;
}
