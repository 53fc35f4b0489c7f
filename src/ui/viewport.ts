import { clamp } from "../base/numbers.ts";

/** The first index shown when `visible` of `total` fit, keeping `focus` as near the middle as the ends allow. */
export function scrollTo(focus: number, visible: number, total: number): number {
  return clamp(focus - (visible >> 1), 0, Math.max(0, total - visible));
}
