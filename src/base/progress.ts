import { formatNumber } from "./numbers.ts";

const WIDTH = 30;

/** `Games [#####.........] 12 of 200`. */
export function formatProgress(label: string, done: number, total: number): string {
  const filled = Math.floor(WIDTH * Math.min(1, total === 0 ? 1 : done / total));
  return `${label} [${"#".repeat(filled).padEnd(WIDTH, ".")}] ${formatNumber(done)} of ${formatNumber(total)}`;
}
