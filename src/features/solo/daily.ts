// A daily challenge is the same for everybody from one midnight UTC to the next. Each day has its own score table.

import type { Store } from "../../db/store.ts";
import { MAX_WIDE_SEED } from "../../game/random.ts";
import type { GameDefinition } from "../../runtime/definition.ts";
import { linkKey } from "../hosting/store/link-keys.ts";
import type { LobbyControl } from "../lobby/lobby.ts";
import type { ScoreTable } from "../scores/store/score-types.ts";
import type { SoloConfig } from "./solo-config.ts";
import { dailyPlays } from "./store/daily-plays.ts";

const DAY = 86_400_000;

/** Days since 1 January 1970, in UTC. */
export function dayOf(time: number = Date.now()): number {
  return Math.floor(time / DAY);
}

/** A game's second challenge has the name of its `mode`. */
export function dailyTable(game: string, day: number, version = 1, mode?: string): ScoreTable {
  const date = new Date(day * DAY).toISOString().slice(0, 10);
  return { game, setting: `daily ${date}${mode ? `, ${mode}` : ""}${version > 1 ? `, version ${version}` : ""}` };
}

/** The day whose challenge a score table is for, or undefined for any other table. */
export function dayOfSetting(setting: string): number | undefined {
  const [, date] = /^daily (\d{4}-\d\d-\d\d)(?:, [a-z]+)?(?:, version \d+)?$/.exec(setting) ?? [];
  const time = Date.parse(date ?? "");
  return Number.isNaN(time) ? undefined : dayOf(time);
}

/** The day is the seed. A game counts for the day on which it began, and the next is that of the day on which it begins. */
export function dailyChallenge<Setup>(
  game: string,
  roundOn: (day: number) => Pick<SoloConfig<Setup>, "setup" | "sudden">,
  mode?: string,
): (day?: number) => SoloConfig<Setup> {
  const challenge = (day = dayOf()): SoloConfig<Setup> => ({
    ...roundOn(day),
    seed: day,
    table: dailyTable(game, day, 1, mode),
    again: () => challenge(),
  });
  return challenge;
}

/** How a player stands in a game's daily challenge. */
export interface DailyRecord {
  readonly attempts: number;
  /** For how many days in a row they have played it, up to today or yesterday. */
  readonly streak: number;
}

export async function dailyRecord(
  store: Store,
  game: GameDefinition,
  playerId: number,
  day = dayOf(),
): Promise<DailyRecord> {
  const plays = await dailyPlays(store, game.game, playerId);
  const days = new Set(plays.map(({ setting }) => dayOfSetting(setting)));
  const last = days.has(day) ? day : day - 1;
  let streak = 0;
  while (days.has(last - streak)) streak++;
  const today = dailyTable(game.game, day, game.version).setting;
  return { attempts: plays.find(({ setting }) => setting === today)?.count ?? 0, streak };
}

/** Today's round of a game that declares `daily`. Where attempts are limited the seed is secret, or `--seed` would rehearse it. */
export async function declaredDaily(
  store: Store,
  game: GameDefinition,
  playerId: number,
): Promise<SoloConfig<unknown>> {
  const day = dayOf();
  const round = {
    setup: {},
    table: dailyTable(game.game, day, game.version),
    again: () => declaredDaily(store, game, playerId),
  };
  const most = game.daily?.attempts;
  if (!most) return { ...round, seed: day };
  const secret = await linkKey(store, `daily ${game.id} ${day}`);
  const { attempts } = await dailyRecord(store, game, playerId, day);
  return { ...round, seed: Number.parseInt(secret.slice(0, 12), 16) % MAX_WIDE_SEED, attemptsLeft: most - attempts };
}

/** For a lobby's `shown`, so that one that is left open goes on to the new day. */
export function reloadAtMidnight(control: Pick<LobbyControl, "view" | "reload">): void {
  control.view.after(DAY - (Date.now() % DAY) + 100, () => {
    control.reload();
    reloadAtMidnight(control);
  });
}
