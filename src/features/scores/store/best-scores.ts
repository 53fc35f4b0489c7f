// Each player's best in each table and period. An alias given for one game counts as a separate player, since several
// people may share a keyboard. Rows of an ended period are ignored, and deleted when the next score is stored.

import { type RawBuilder, sql } from "kysely";
import { PERIODS, type Period, periodStart } from "../../../base/periods.ts";
import { fillBestScores } from "../../../db/best-scores.ts";
import { lockAll } from "../../../db/locks.ts";
import type { Database, Schema } from "../../../db/schema.ts";
import type { Store } from "../../../db/store.ts";
import { shownName } from "../../accounts/store/names.ts";
import type { Score, ScoreTable } from "./score-types.ts";
import { type OpenGame, shownWith } from "./shown-tables.ts";

/** Deletes the rows of ended periods. Only the first score of a day finds any. */
async function removeEnded(database: Database): Promise<void> {
  const ended = (period: Period): RawBuilder<boolean> =>
    sql`period = ${sql.lit(period)} and played_at < ${periodStart(period)}`;
  const periods = PERIODS.filter((period) => period !== "all");
  const tests = periods.map((period) => sql`exists (select 1 from best_scores where ${ended(period)})`);
  const { rows } = await sql`select 1 as found where ${sql.join(tests, sql` or `)}`.execute(database);
  if (rows.length === 0) return;
  lockAll(database);
  for (const period of periods) await database.deleteFrom("best_scores").where(ended(period)).execute();
}

/**
 * Updates the bests for a newly stored score. The caller holds the player's lock. Of equal scores, the earlier is the
 * best.
 */
export async function raiseBests(database: Database, best: Omit<Schema["best_scores"], "period">): Promise<void> {
  const { score, score_id, played_at } = best;
  await removeEnded(database);
  await database
    .insertInto("best_scores")
    .values(PERIODS.map((period) => ({ ...best, period })))
    .onConflict((key) =>
      key
        .columns(["period", "game", "setting", "player_id", "alias"])
        .doUpdateSet({ score, score_id, played_at })
        .where("best_scores.score", "<", score),
    )
    .execute();
}

/** Recomputes a player's bests after scores have been removed, renamed, or moved between players. */
export async function rebuildBests(database: Database, playerId: number): Promise<void> {
  await database.deleteFrom("best_scores").where("player_id", "=", playerId).execute();
  for (const statement of fillBestScores(sql`player_id = ${playerId}`)) await statement.execute(database);
}

function bestsIn(database: Database, { game, setting }: ScoreTable, period: Period) {
  return (
    database
      .selectFrom("best_scores")
      .where("period", "=", period)
      .where("best_scores.game", "=", game)
      .where("best_scores.setting", "=", setting)
      // The `+ 0` makes the planner use the rank index.
      .$if(period !== "all", (query) => query.where(sql<boolean>`best_scores.played_at + 0 >= ${periodStart(period)}`))
  );
}

/** Each player once, with their best. */
export async function topPlayers(
  store: Store,
  table: ScoreTable,
  period: Period,
  limit: number,
  offset = 0,
): Promise<Score[]> {
  const rows = await store.read((database) =>
    bestsIn(database, table, period)
      .innerJoin("scores", "scores.id", "score_id")
      .innerJoin("players", "players.id", "scores.player_id")
      .select(["scores.id", "scores.name as given", "players.name", "name_key"])
      .select(["scores.score", "scores.played_at", "replay_id"])
      .orderBy("best_scores.score", "desc")
      .orderBy("score_id")
      .limit(limit)
      .offset(offset)
      .execute(),
  );
  return rows.map((row, index) => scoreOf(table, offset + index + 1, row));
}

interface ScoreRow {
  readonly id: number;
  readonly given: string | null;
  readonly name: string;
  readonly name_key: string | null;
  readonly score: number;
  readonly played_at: number;
  readonly replay_id: number;
}

export function scoreOf({ game, setting }: ScoreTable, rank: number, row: ScoreRow): Score {
  return {
    game,
    setting,
    rank,
    name: row.given ?? shownName(row),
    score: row.score,
    time: new Date(row.played_at).toISOString(),
    replay: row.replay_id,
    id: row.id,
  };
}

/** A player's best in a period, and its rank among the others' bests. */
export type PersonalBest = Pick<Score, "id" | "score" | "rank">;

/** The best and rank of that score's player, in each period in which they have a score. Empty if the score is gone. */
export async function standingsOf(store: Store, scoreId: number): Promise<Partial<Record<Period, PersonalBest>>> {
  const start = sql`case own.period ${sql.join(
    PERIODS.map((period) => sql`when ${sql.lit(period)} then ${sql.lit(periodStart(period))}`),
    sql` `,
  )} end`;
  // Counts two ranges of the rank index, which covers the query. The `+ 0` makes the planner use that index.
  const count = (range: RawBuilder<boolean>): RawBuilder<number> =>
    sql`(select count(*) from best_scores
      where period = own.period and game = own.game and setting = own.setting and ${range} and played_at + 0 >= ${start})`;
  const query = sql<PersonalBest & { period: Period }>`
    select own.period, own.score_id as id, own.score,
      ${count(sql`score > own.score`)} + ${count(sql`score = own.score and score_id <= own.score_id`)} as rank
    from scores join players on players.id = scores.player_id
    join best_scores as own on own.period in (${sql.join(PERIODS.map(sql.lit))}) and own.game = scores.game
      and own.setting = scores.setting and own.player_id = scores.player_id
      and own.alias = coalesce(nullif(scores.name, players.name), '')
    where scores.id = ${scoreId} and own.played_at >= ${start}`;
  const { rows } = await store.read((database) => query.execute(database));
  return Object.fromEntries(rows.map(({ period, ...standing }) => [period, standing]));
}

/** The leaders of the tables that have had the most players today, a list for each table. */
export async function todaysBest(
  store: Store,
  tables: number,
  rows: number,
  games: readonly OpenGame[] = [],
): Promise<Score[][]> {
  const busiest = await store.read((database) =>
    database
      .selectFrom("best_scores")
      .select(["game", "setting"])
      .where("period", "=", "today")
      .where("played_at", ">=", periodStart("today"))
      .where(sql<boolean>`(game, setting) not in (select game, setting from score_tables where hidden <> 0)`)
      .where(shownWith(games))
      .groupBy(["game", "setting"])
      .orderBy(({ fn }) => fn.countAll(), "desc")
      .orderBy(({ fn }) => fn.max("score_id"), "desc")
      .limit(tables)
      .execute(),
  );
  const lists: Score[][] = [];
  for (const table of busiest) lists.push(await topPlayers(store, table, "today", rows));
  return lists.filter((list) => list.length > 0);
}
