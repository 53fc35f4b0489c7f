/** The stretches of time that a score table covers, shortest first. */
export const PERIODS = ["today", "week", "all"] as const;

export type Period = (typeof PERIODS)[number];

export const PERIOD_NAMES: Readonly<Record<Period, string>> = { today: "today", week: "this week", all: "all time" };

/** By this machine's time zone, so that no table starts afresh in the middle of an evening. A week begins on Monday. */
export function periodStart(period: Period): number {
  if (period === "all") return 0;
  const now = new Date();
  const daysBack = period === "week" ? (now.getDay() + 6) % 7 : 0;
  return new Date(now.getFullYear(), now.getMonth(), now.getDate() - daysBack).getTime();
}
