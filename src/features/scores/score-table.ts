import { coalesce } from "../../base/coalesce.ts";
import { formatNumber } from "../../base/numbers.ts";
import { PERIODS, type Period } from "../../base/periods.ts";
import { truncate } from "../../base/text.ts";
import type { Store } from "../../db/store.ts";
import type { Pane } from "../../terminal/pane.ts";
import type { Theme } from "../../ui/theme.ts";
import { type PersonalBest, standingsOf, topPlayers } from "./store/best-scores.ts";
import type { Score, ScoreTable } from "./store/score-types.ts";

/** How many scores a game's own screens show. */
export const TABLE_ROWS = 5;

interface Ranking {
  readonly top: readonly Score[];
  readonly own: PersonalBest | undefined;
}

export type Rankings = Readonly<Record<Period, Ranking>>;

/** A coalesced read of one table's leaders, with the number of callers waiting for it. */
interface Leaders {
  readonly read: () => Promise<void>;
  readonly lists: Record<Period, readonly Score[]>;
  askers: number;
}

const reading = new WeakMap<Store, Map<string, Leaders>>();

function leadersOf(store: Store, table: ScoreTable): Leaders {
  const lists: Leaders["lists"] = { today: [], week: [], all: [] };
  const read = coalesce(async () => {
    for (const period of PERIODS) lists[period] = await topPlayers(store, table, period, TABLE_ROWS);
  });
  return { read, lists, askers: 0 };
}

/** Callers that arrive during a read share the next read, since a whole class may finish at once. */
async function loadLeaders(store: Store, table: ScoreTable): Promise<Leaders["lists"]> {
  const tables = reading.get(store) ?? new Map<string, Leaders>();
  const key = `${table.game} ${table.setting}`;
  const leaders = tables.get(key) ?? leadersOf(store, table);
  reading.set(store, tables.set(key, leaders));
  leaders.askers++;
  await leaders.read().finally(() => --leaders.askers === 0 && tables.delete(key));
  return { ...leaders.lists };
}

/** For each period, the leaders and the standing of the player who made that score. */
export async function loadRankings(store: Store, table: ScoreTable, scoreId: number): Promise<Rankings> {
  const [top, own] = await Promise.all([loadLeaders(store, table), standingsOf(store, scoreId)]);
  const ranking = (period: Period): Ranking => ({ top: top[period], own: own[period] });
  return { today: ranking("today"), week: ranking("week"), all: ranking("all") };
}

/** Draws one score in each row, and marks the score whose ID is `own`. */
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
