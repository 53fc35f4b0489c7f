export function clamp(value: number, low: number, high: number): number {
  return Math.max(low, Math.min(high, value));
}

/** The remainder that is never negative. */
export function modulo(value: number, divisor: number): number {
  return ((value % divisor) + divisor) % divisor;
}

/** `1,000`. This avoids `toLocaleString`, whose first call costs as much as drawing the whole menu. */
export function formatNumber(value: number): string {
  return String(value).replace(/\B(?=(\d{3})+$)/g, ",");
}

/** `1 row`, `2 rows`. */
export function countOf(value: number, noun: string, plural = `${noun}s`): string {
  return `${formatNumber(value)} ${value === 1 ? noun : plural}`;
}

/** `1:05`. */
export function formatClock(milliseconds: number): string {
  const seconds = Math.floor(milliseconds / 1000);
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}

/** `5 minutes ago`. */
export function formatAge(milliseconds: number): string {
  for (const [unit, length] of [
    ["day", 86_400_000],
    ["hour", 3_600_000],
    ["minute", 60_000],
  ] as const) {
    if (milliseconds >= length) return `${countOf(Math.floor(milliseconds / length), unit)} ago`;
  }
  return "just now";
}

const BAR_WIDTH = 30;

/** `Games [#####.........] 12 of 200`. */
export function formatProgress(label: string, done: number, total: number): string {
  const filled = Math.floor(BAR_WIDTH * Math.min(1, total === 0 ? 1 : done / total));
  return `${label} [${"#".repeat(filled).padEnd(BAR_WIDTH, ".")}] ${formatNumber(done)} of ${formatNumber(total)}`;
}
