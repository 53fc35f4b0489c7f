// The end of a match is one transaction: its points, replay, ratings and scores, and the word to those who wait for it.

import { coalesce } from "../../../base/coalesce.ts";
import { printable } from "../../../base/text.ts";
import { StoreFailure } from "../../../db/backend.ts";
import { lock, playerKey } from "../../../db/locks.ts";
import type { Store, Transaction } from "../../../db/store.ts";
import { countPlays } from "../../gallery/store/plays.ts";
import type { ScoreTable } from "../../scores/store/score-types.ts";
import { insertScore } from "../../scores/store/scores.ts";
import { rate } from "./ratings.ts";
import { type MatchRecord, matchKey, roomTopic, selectMatch } from "./records.ts";

const RETRY_TIME = 5000;
/** The ending of a real-time match whose process has gone, or that was called off while it ran. */
export const INTERRUPTED = "interrupted";

export interface SeatResult {
  readonly seat: number;
  readonly playerId: number | null;
  /** 1 for a win and 0.5 for a draw. */
  readonly points: number;
  /** From 1. The ratings go by it. */
  readonly place: number;
  readonly score?: number;
  readonly rated: boolean;
}

interface Conclusion {
  readonly ending: string;
  readonly reason?: string;
  readonly seats: readonly SeatResult[];
  /** A match that was interrupted has none. */
  readonly replayId: number | null;
  /** Where the people's scores go. */
  readonly table?: ScoreTable;
}

function resultsTopic(recipient: string): string {
  return `results ${recipient}`;
}

export function keysOf(seats: readonly Pick<SeatResult, "playerId">[]): string[] {
  return seats.flatMap(({ playerId }) => (playerId === null ? [] : playerKey(playerId)));
}

/** The caller holds the match's key, or has only just made it. */
export async function conclude(
  { database, announce }: Transaction,
  { id, type, source, code, recipient }: Pick<MatchRecord, "id" | "type" | "source" | "code" | "recipient">,
  { ending, reason, seats, replayId, table }: Conclusion,
): Promise<void> {
  const rated = seats.flatMap(({ seat, playerId, place, rated }) =>
    rated && playerId !== null ? { seat, playerId, result: -place } : [],
  );
  await lock(database, keysOf(table ? seats : rated));
  const gains = await rate(database, type, rated);
  for (const { seat, playerId, points, score } of seats) {
    const gain = gains[rated.findIndex((one) => one.seat === seat)] ?? null;
    const ratings = database.selectFrom("ratings").select("rating").where("type", "=", type);
    const rating = gain === null ? null : ratings.where("player_id", "=", playerId);
    await database
      .updateTable("match_seats")
      .set({ points, score: score ?? null, gain, rating, code: null })
      .where("match_id", "=", id)
      .where("seat", "=", seat)
      .execute();
    if (table && playerId !== null && score && replayId !== null)
      await insertScore(database, { ...table, playerId, score }, replayId);
  }
  await database
    .updateTable("matches")
    .set({
      status: "over",
      ending,
      reason: reason === undefined ? null : printable(reason),
      replay_id: replayId,
      deadline: null,
      undelivered: recipient,
      changed_at: Date.now(),
    })
    .where("id", "=", id)
    .execute();
  if (source !== null && replayId !== null)
    await countPlays(
      database,
      type,
      seats.map(({ playerId }) => playerId),
    );
  announce(roomTopic(code));
  if (recipient !== null) announce(resultsTopic(recipient));
}

/**
 * Hands over the result of each match that was made for this recipient, also those that ended while nobody listened. The
 * handler runs in the transaction that marks the result as delivered, so what it writes is written exactly once, however
 * many nodes listen. A result whose handler throws is logged once and tried again later, and the others go on. It
 * holds the match's key, and must lock whatever else it needs.
 */
export function receiveResults(
  store: Store,
  recipient: string,
  handle: (transaction: Transaction, match: MatchRecord) => Promise<void>,
  signal: AbortSignal,
): void {
  const logged = new Set<number>();
  let retry: NodeJS.Timeout | undefined;
  const deliverOne = (id: number): Promise<void> =>
    store.write(
      async (database, announce) => {
        const match = await selectMatch(database, id);
        if (match?.undelivered !== recipient || signal.aborted) return;
        await database.updateTable("matches").set({ undelivered: null }).where("id", "=", id).execute();
        await handle({ database, announce }, match);
      },
      [matchKey(id)],
    );
  const retryLater = (): void => {
    clearTimeout(retry);
    retry = setTimeout(deliver, RETRY_TIME).unref();
  };
  const deliverAll = coalesce(async () => {
    const waiting = await store.read((database) =>
      database.selectFrom("matches").select("id").where("undelivered", "=", recipient).orderBy("id").execute(),
    );
    for (const { id } of waiting) {
      await deliverOne(id).catch((cause: unknown) => {
        if (cause instanceof StoreFailure) throw cause;
        if (!logged.has(id)) store.faults.emit(new Error(`The result of match ${id} was not taken.`, { cause }));
        logged.add(id);
        retryLater();
      });
    }
  });
  const deliver = (): void => {
    if (!signal.aborted) deliverAll().catch(retryLater);
  };
  store.bus.subscribe(resultsTopic(recipient), deliver, signal);
  deliver();
}
