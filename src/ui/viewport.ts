import { clamp } from "../base/numbers.ts";

/** The first index shown when `visible` of `total` fit, keeping `focus` as near the middle as the ends allow. */
export function scrollTo(focus: number, visible: number, total: number): number {
  return clamp(focus - (visible >> 1), 0, Math.max(0, total - visible));
}

/** The same for items of unequal heights: those from `first` to before `end` fit. Only those near the focus are measured. */
export function visibleRange(
  focus: number,
  room: number,
  total: number,
  heightOf: (index: number) => number,
): { readonly first: number; readonly end: number } {
  if (total === 0) return { first: 0, end: 0 };
  let first = focus;
  let end = focus + 1;
  let used = heightOf(focus);
  const half = Math.min(room, used + (room >> 1));
  while (first > 0 && used + heightOf(first - 1) <= half) used += heightOf(--first);
  while (end < total && used + heightOf(end) <= room) used += heightOf(end++);
  while (first > 0 && used + heightOf(first - 1) <= room) used += heightOf(--first);
  return { first, end };
}
