import type { Store } from "../../../db/store.ts";
import {
  HOMEWORK_CODE,
  LADDER_CODE,
  type MatchRecord,
  type SeatRecord,
  selectMatches,
} from "../../matches/store/records.ts";
import { concealFault, type Fault } from "./client.ts";
import { type BotReader, type BotRecord, mayRead } from "./records.ts";

/** A finished game, from the seat of one bot. */
export interface PlayedGame {
  readonly id: number;
  readonly seat: number;
  /** A bot that runs on its owner's machine has none. */
  readonly revision: number | null;
  readonly opponents: readonly string[];
  readonly result: "win" | "draw" | "loss";
  readonly fault: Fault | null;
  readonly replay: number | null;
  readonly ladder: boolean;
  /** On the ladder, after this game. */
  readonly rating: number | null;
  readonly time: string;
}

function faultOf({ fault: stored }: SeatRecord, whole: boolean): Fault | null {
  const fault: Fault | null = JSON.parse(stored ?? "null");
  return !fault || whole ? fault : concealFault(fault);
}

function playedGame(match: MatchRecord, own: SeatRecord, whole: boolean): PlayedGame {
  return {
    id: match.id,
    seat: own.seat,
    revision: own.bot_revision,
    opponents: match.seats.flatMap((other) => (other === own ? [] : other.name)),
    result: own.points === 1 ? "win" : own.points === 0 && match.ending !== "abandoned" ? "loss" : "draw",
    fault: faultOf(own, whole),
    replay: match.replay_id,
    ladder: match.code === LADDER_CODE,
    rating: own.rating,
    time: new Date(match.changed_at).toISOString(),
  };
}

/** The newest first, or only the one with that ID. A game against itself is listed for each of its seats. */
export async function gamesOf(
  store: Store,
  bot: BotRecord,
  reader: BotReader,
  which: { readonly limit: number } | { readonly id: number },
): Promise<PlayedGame[]> {
  const limit = "limit" in which ? which.limit : 1;
  const matches = await store.read((database) => {
    const own = database
      .selectFrom("match_seats")
      .select("match_id")
      .where("bot_id", "=", bot.id)
      .where("points", "is not", null)
      .$if(!mayRead(reader, bot), (query) =>
        query.innerJoin("matches as own", "own.id", "match_id").where("own.code", "!=", HOMEWORK_CODE),
      )
      // A person's challenge that was abandoned has no result.
      .where(({ not, exists, selectFrom }) =>
        not(
          exists(
            selectFrom("matches")
              .innerJoin("match_seats as other", "other.match_id", "matches.id")
              .select("matches.id")
              .whereRef("matches.id", "=", "match_seats.match_id")
              .where("ending", "=", "abandoned")
              .where("other.player_id", "is not", null),
          ),
        ),
      );
    const ids = "id" in which ? own.where("match_id", "=", which.id) : own.orderBy("match_id", "desc").limit(limit);
    return selectMatches(database, (query) => query.where("id", "in", ids), limit);
  });
  return matches.flatMap((match) =>
    match.seats.flatMap((seat) => (seat.bot_id === bot.id ? playedGame(match, seat, mayRead(reader, bot)) : [])),
  );
}
