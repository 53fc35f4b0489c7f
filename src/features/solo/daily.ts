// A daily challenge is the same for everybody from one midnight UTC to the next. Each day has its own score table.

import type { LobbyControl } from "../lobby/lobby.ts";
import type { ScoreTable } from "../scores/store/score-types.ts";
import type { SoloConfig } from "./solo-mode.ts";

const DAY = 86_400_000;

/** Days since 1 January 1970, in UTC. */
export function dayOf(time: number = Date.now()): number {
  return Math.floor(time / DAY);
}

export function dailyTable(game: string, day: number): ScoreTable {
  return { game, setting: `daily ${new Date(day * DAY).toISOString().slice(0, 10)}` };
}

/** The day whose challenge a score table is for, or undefined for any other table. */
export function dayOfSetting(setting: string): number | undefined {
  const [, date] = /^daily (\d{4}-\d\d-\d\d)$/.exec(setting) ?? [];
  const time = Date.parse(date ?? "");
  return Number.isNaN(time) ? undefined : dayOf(time);
}

/** The day is the seed. A game counts for the day on which it began, and the next is that of the day on which it begins. */
export function dailyChallenge<Setup>(
  game: string,
  roundOn: (day: number) => Pick<SoloConfig<Setup>, "setup" | "sudden">,
): (day?: number) => SoloConfig<Setup> {
  const challenge = (day = dayOf()): SoloConfig<Setup> => ({
    ...roundOn(day),
    seed: day,
    table: dailyTable(game, day),
    again: () => challenge(),
  });
  return challenge;
}

/** For a lobby's `shown`, so that one that is left open goes on to the new day. */
export function reloadAtMidnight(control: Pick<LobbyControl, "view" | "reload">): void {
  control.view.after(DAY - (Date.now() % DAY) + 100, () => {
    control.reload();
    reloadAtMidnight(control);
  });
}
