// A game of the ladder is stored, and rated, in one transaction. So a kill loses at most the games that were under way.

import type { Store } from "../../../db/store.ts";
import { replayDocument } from "../../../runtime/log.ts";
import { botKey, botsById, ladderKey } from "../../bots/store/records.ts";
import { type FinishedMatch, insertFinishedMatch } from "../../matches/store/finished-match.ts";
import { LADDER_CODE } from "../../matches/store/records.ts";
import { packReplay } from "../../replays/store/replays.ts";
import { rateGame, ratingOf } from "./rating.ts";
import { type Competitor, competitorsOf, type Ladder, ladderTopic } from "./standings.ts";

export interface LadderGame {
  /** By seat, with nothing for a bot that only filled one. */
  readonly seated: readonly (Competitor | undefined)[];
  /** For each seat, the milliseconds that its moves took. */
  readonly times: readonly number[];
  readonly match: FinishedMatch;
}

/** Whether they are the same rung, or the same revision of a bot. */
export function isSame(one: Competitor, other: Competitor | undefined): boolean {
  return one.key === other?.key && one.bot?.claim === other.bot?.claim;
}

/** The game does not count if a bot in it has changed or gone meanwhile, or if other games have settled all who played. */
export async function recordLadderGame(store: Store, ladder: Ladder, played: LadderGame): Promise<void> {
  const { game, version, rungs } = ladder;
  const { seated, times, match } = played;
  const packed = await packReplay(replayDocument(match.replay));
  const ids = seated.flatMap((one) => one?.bot?.id ?? []);
  await store.write(
    async (database, announce) => {
      const bots = (await botsById(database, ids)).filter(({ retired }) => !retired);
      const current = await competitorsOf(database, ladder, bots);
      const players = match.seats.flatMap(({ seat, place }) => {
        const now = current.find((one) => isSame(one, seated[seat]));
        return now ? { ...now, seat, place } : [];
      });
      if (players.length < seated.filter(Boolean).length || players.every(({ due }) => due === 0)) return;
      const venue = { code: LADDER_CODE, listed: false };
      const { matchId } = await insertFinishedMatch({ database, announce }, match, packed, venue);
      for (const { key, bot, mu, sigma, games, due, meetings, pace, seat } of rateGame(players, rungs)) {
        const time = times[seat] ?? 0;
        const row = {
          claim: bot?.claim ?? 0,
          mu,
          sigma,
          games: games + 1,
          due: Math.max(0, due - 1),
          meetings: JSON.stringify(meetings),
          pace: Math.round(games === 0 ? time : (pace + time) / 2),
        };
        await database
          .insertInto("ladder_ratings")
          .values({ game, version, competitor: key, ...row })
          .onConflict((unique) => unique.columns(["game", "version", "competitor"]).doUpdateSet(row))
          .execute();
        if (!bot) continue;
        const rating = { rating: ratingOf({ mu }) };
        const seats = database.updateTable("match_seats").set(rating);
        await seats.where("match_id", "=", matchId).where("seat", "=", seat).execute();
        const revisions = database.updateTable("bot_revisions").set(rating);
        await revisions.where("bot_id", "=", bot.id).where("revision", "=", bot.revision).execute();
      }
      announce(ladderTopic(game));
    },
    [ladderKey(game), ...ids.map(botKey)],
  );
}
