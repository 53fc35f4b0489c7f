import { formatNumber } from "../base/numbers.ts";
import type { Period } from "../base/periods.ts";
import { truncate } from "../base/text.ts";
import type { Store } from "../db/store.ts";
import { type Standing, standingOf, topPlayers } from "../services/best-scores.ts";
import type { Score, ScoreTable } from "../services/scores.ts";
import type { Pane } from "../terminal/pane.ts";
import type { Theme } from "../ui/theme.ts";

/** How many scores a game's own screens show. */
export const TABLE_ROWS = 5;

interface Ranking {
  readonly top: readonly Score[];
  readonly own: Standing | undefined;
}

export type Rankings = Readonly<Record<Period, Ranking>>;

/** For each period, the leaders and where the maker of that score stands. */
export async function loadRankings(store: Store, table: ScoreTable, scoreId: number): Promise<Rankings> {
  const load = async (period: Period): Promise<Ranking> => ({
    top: await topPlayers(store, table, period, TABLE_ROWS),
    own: await standingOf(store, scoreId, period),
  });
  return { today: await load("today"), week: await load("week"), all: await load("all") };
}

/** A score a row. The one with the id `own` is marked. */
export function drawScores(pane: Pane, theme: Theme, scores: readonly Score[], own?: number): void {
  if (scores.length === 0) pane.centre(0, "No scores yet. Be the first!", { fg: theme.muted });
  for (const [y, { rank, name, score, id }] of scores.entries()) {
    const mine = id === own;
    const style = { fg: mine ? theme.accent : rank === 1 ? theme.yellow : theme.text, bold: mine };
    const points = formatNumber(score);
    pane.text(
      0,
      y,
      `${mine ? "▸" : " "}${String(rank).padStart(2)}  ${truncate(name, pane.width - 7 - points.length)}`,
      style,
    );
    pane.right(y, `${points} `, style);
  }
}
