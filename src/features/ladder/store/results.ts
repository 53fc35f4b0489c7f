// A game of the ladder is stored, and rated, in one transaction. So a kill loses at most the games that were under way.

import { rate } from "openskill";
import type { Store } from "../../../db/store.ts";
import { replayDocument } from "../../../runtime/log.ts";
import { type FinishedMatch, insertFinishedMatch } from "../../matches/store/finished-match.ts";
import { LADDER_CODE } from "../../matches/store/records.ts";
import { packReplay } from "../../replays/store/replays.ts";
import { type Competitor, competitorsOf, type Ladder, ladderTopic, ratingOf } from "./standings.ts";

/**
 * `seated` is by seat, with nothing for a bot that only filled one. The game does not count if a bot in it has changed or gone
 * meanwhile, or if other nodes have settled all who played.
 */
export async function recordLadderGame(
  store: Store,
  ladder: Ladder,
  seated: readonly (Competitor | undefined)[],
  match: FinishedMatch,
): Promise<void> {
  const { game, version } = ladder;
  const packed = await packReplay(replayDocument(match.replay));
  await store.write(
    async (database, announce) => {
      const current = await competitorsOf(database, ladder);
      const rated = match.seats.flatMap(({ seat, place }) => {
        const then = seated[seat];
        const now = current.find(({ key, bot }) => key === then?.key && bot?.claim === then.bot?.claim);
        return now ? { ...now, seat, place } : [];
      });
      if (rated.length < seated.filter(Boolean).length || rated.every(({ due }) => due === 0)) return;
      const next = rate(
        rated.map(({ mu, sigma }) => [{ mu, sigma }]),
        { rank: rated.map(({ place }) => place) },
      );
      // Nobody would watch a game between built-in bots.
      const stored = rated.some(({ bot }) => bot)
        ? await insertFinishedMatch({ database, announce }, match, packed, { code: LADDER_CODE, listed: false })
        : undefined;
      for (const [index, { key, bot, games, due, seat, ...before }] of rated.entries()) {
        const { mu, sigma } = next[index]?.[0] ?? before;
        const row = { claim: bot?.claim ?? 0, mu, sigma, games: games + 1, due: Math.max(0, due - 1) };
        await database
          .insertInto("ladder_ratings")
          .values({ game, version, competitor: key, ...row })
          .onConflict((unique) => unique.columns(["game", "version", "competitor"]).doUpdateSet(row))
          .execute();
        if (!bot || !stored) continue;
        const rating = { rating: ratingOf({ mu }) };
        const seats = database.updateTable("match_seats").set(rating);
        await seats.where("match_id", "=", stored.matchId).where("seat", "=", seat).execute();
        const revisions = database.updateTable("bot_revisions").set(rating);
        await revisions.where("bot_id", "=", bot.id).where("revision", "=", bot.revision).execute();
      }
      announce(ladderTopic(game));
    },
    [ladderTopic(game)],
  );
}
