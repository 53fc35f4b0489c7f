// A game between bots runs in memory, and is stored as a finished match.
import { makeCode } from "../../../base/codes.ts";
import type { Store, Transaction } from "../../../db/store.ts";
import { type Replay, replayDocument } from "../../../runtime/replay.ts";
import { ERASED_NAME } from "../../accounts/store/names.ts";
import { CODE_LENGTHS, formatTerms } from "../../matches/store/records.ts";
import { conclude } from "../../matches/store/results.ts";
import type { MatchOptions } from "../../matches/store/types.ts";
import { withAliases } from "../../replays/store/replay-names.ts";
import { insertReplay, type PackedReplay, packReplay } from "../../replays/store/replays.ts";

export interface BotSeat {
  readonly name: string;
  /** For one that a player has entered. */
  readonly botId?: number;
  /** 1 for a win and 0.5 for a draw. */
  readonly points: number;
  readonly score?: number;
}

export interface BotRound {
  readonly terms: MatchOptions;
  readonly replay: Replay;
  readonly seats: readonly BotSeat[];
  readonly ending: string;
  readonly reason?: string;
  /** The match of a turn-based game is its list of moves. */
  readonly turnBased?: boolean;
}

/** Without the names of bots that were erased while it was played, or removed, which leaves no owner to erase them with. */
export async function packBotRound(store: Store, { replay, seats }: BotRound): Promise<PackedReplay> {
  const rows = await store.read((database) =>
    database
      .selectFrom("bots")
      .select(["id", "name", "hidden_name"])
      .where("id", "in", [0, ...seats.flatMap(({ botId }) => botId ?? [])])
      .execute(),
  );
  const aliases = seats.flatMap(({ botId }, seat) => {
    const row = rows.find(({ id }) => id === botId);
    if (!row) return botId === undefined ? [] : { seat, shown: "(removed bot)" };
    return row.hidden_name === ERASED_NAME ? { seat, shown: row.name } : [];
  });
  return packReplay(withAliases(replayDocument(replay), aliases));
}

export async function insertBotRound(
  transaction: Transaction,
  { terms, replay, seats, ending, reason, turnBased }: BotRound,
  packed: PackedReplay,
): Promise<{ matchId: number; replayId: number }> {
  const { database } = transaction;
  const match = await database
    .insertInto("matches")
    .values({
      type: replay.rules,
      code: makeCode(CODE_LENGTHS.publicRoom),
      status: "over",
      listed: 0,
      terms: formatTerms(terms),
      seed: replay.seed,
      played_time: replay.duration,
      moves: JSON.stringify(turnBased ? replay.moves : []),
      changed_at: Date.now(),
    })
    .returning(["id", "type", "code", "recipient"])
    .executeTakeFirstOrThrow();
  const rows = seats.map(({ name, botId }, seat) => ({
    match_id: match.id,
    seat,
    bot: botId === undefined ? name : "",
    bot_id: botId,
  }));
  await database.insertInto("match_seats").values(rows).execute();
  const replayId = await insertReplay(database, packed);
  const results = seats.map(({ points, score }) => ({ playerId: null, rated: false, points, score }));
  await conclude(transaction, match, { ending, reason, seats: results, replayId });
  return { matchId: match.id, replayId };
}

/** Returns the replay's number. */
export async function saveBotRound(store: Store, round: BotRound): Promise<number> {
  const packed = await packBotRound(store, round);
  const stored = await store.write((database, announce) => insertBotRound({ database, announce }, round, packed), []);
  return stored.replayId;
}
