import { type RawBuilder, sql } from "kysely";
import { PERIODS, periodStart } from "../base/periods.ts";

/** The statements that fill `best_scores` from the scores that meet a condition. Of equal scores, the earlier is the best. */
export function fillBestScores(condition: RawBuilder<boolean> = sql`1 = 1`): RawBuilder<unknown>[] {
  const alias = sql`coalesce(nullif(scores.name, players.name), '')`;
  return PERIODS.map(
    (period) => sql`
      insert into best_scores (period, game, setting, player_id, alias, score, score_id, played_at)
      select ${sql.lit(period)}, game, setting, player_id, alias, score, id, played_at
      from (
        select scores.id, game, setting, player_id, ${alias} as alias, score, played_at,
          row_number() over (partition by game, setting, player_id, ${alias} order by score desc, scores.id) as place
        from scores join players on players.id = player_id
        where ${condition} and played_at >= ${periodStart(period)}
      ) as placed
      where place = 1
      on conflict (period, game, setting, player_id, alias) do update
      set score = excluded.score, score_id = excluded.score_id, played_at = excluded.played_at
      where excluded.score > best_scores.score`,
  );
}
