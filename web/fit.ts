import type { Terminal } from "@xterm/xterm";
import { MAX_SIZE } from "../src/terminal/grid.ts";

/** The grid to aim for, from a desktop's down to the least that every screen works in. */
const WANTED = [
  { columns: 80, rows: 24, leastFont: 11 },
  { columns: 44, rows: 24, leastFont: 11 },
  { columns: 42, rows: 18, leastFont: 0 },
];
const MAX_FONT = 26;

function cellSize(terminal: Terminal): { width: number; height: number } {
  const box = terminal.element?.querySelector(".xterm-screen")?.getBoundingClientRect();
  return { width: (box?.width ?? 0) / terminal.cols, height: (box?.height ?? 0) / terminal.rows };
}

/** Picks the largest type in which the screens fit, and then fills the container with cells. */
export function fit(terminal: Terminal, container: HTMLElement): void {
  const { clientWidth, clientHeight } = container;
  terminal.options.fontSize = 20;
  const sample = cellSize(terminal);
  if (!sample.width || !clientWidth || !clientHeight) return;
  const sizes = WANTED.map(({ columns, rows, leastFont }) => {
    const font = Math.floor(
      20 * Math.min(clientWidth / columns / sample.width, clientHeight / rows / (sample.height + 1)),
    );
    return font >= leastFont ? font : undefined;
  });
  terminal.options.fontSize = Math.max(5, Math.min(MAX_FONT, sizes.find((size) => size !== undefined) ?? 0));
  const { width, height } = cellSize(terminal);
  terminal.resize(
    Math.min(MAX_SIZE.width, Math.floor(clientWidth / width)),
    Math.min(MAX_SIZE.height, Math.floor(clientHeight / height)),
  );
}
