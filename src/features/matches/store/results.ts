// The end of a match is one transaction: its points, replay, ratings and scores, and the word to those who wait for it.

import { coalesce } from "../../../base/coalesce.ts";
import { printable } from "../../../base/text.ts";
import { StoreFailure } from "../../../db/backend.ts";
import { lock, playerKey } from "../../../db/locks.ts";
import type { Store, Transaction } from "../../../db/store.ts";
import { type Replay, replayDocument } from "../../../runtime/replay.ts";
import { withoutErased } from "../../replays/store/replay-names.ts";
import { insertReplay, packReplay } from "../../replays/store/replays.ts";
import type { ScoreTable } from "../../scores/store/score-types.ts";
import { insertScore } from "../../scores/store/scores.ts";
import { rate } from "./ratings.ts";
import { formatTerms, type MatchRecord, roomTopic, selectMatch } from "./records.ts";
import type { MatchOptions, RealTime } from "./types.ts";

const RETRY_TIME = 5000;
/** The ending of a real-time match whose process has gone, or that was called off while it ran. */
export const INTERRUPTED = "interrupted";

interface SeatResult {
  readonly playerId: number | null;
  /** 1 for a win and 0.5 for a draw. */
  readonly points: number;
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

function keysOf(seats: readonly SeatResult[]): string[] {
  return seats.flatMap(({ playerId }) => (playerId === null ? [] : playerKey(playerId)));
}

/** The caller holds the match's key, or has only just made it. */
export async function conclude(
  { database, announce }: Transaction,
  { id, type, code, recipient }: Pick<MatchRecord, "id" | "type" | "code" | "recipient">,
  { ending, reason, seats, replayId, table }: Conclusion,
): Promise<void> {
  const rated = seats.filter((seat) => seat.rated);
  await lock(database, keysOf(table ? seats : rated));
  const gains = await rate(
    database,
    type,
    rated.map(({ playerId, points, score }) => ({ playerId: playerId ?? 0, result: score ?? points })),
  );
  for (const [seat, result] of seats.entries()) {
    const { playerId, points, score } = result;
    await database
      .updateTable("match_seats")
      .set({ points, score: score ?? null, gain: gains[rated.indexOf(result)] ?? null, code: null })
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
  announce(roomTopic(code));
  if (recipient !== null) announce(resultsTopic(recipient));
}

export interface Round {
  readonly code: string;
  readonly terms: MatchOptions;
  readonly listed: boolean;
  /** For each seat, a person or the name of a bot. */
  readonly seats: readonly ({ readonly playerId: number; readonly rated: boolean } | string)[];
  /** Every person who had a seat at some time, by name. */
  readonly sitters?: ReadonlyMap<string, number>;
  readonly scores: readonly number[];
  readonly replay: Replay;
  /** "time", or "stopped" if it was cut short. */
  readonly ending: "time" | "stopped";
}

/**
 * Stores a round that ran in memory as a finished match, and returns its replay's number. All with the top score win.
 * A `retry` first looks whether an earlier try was committed though its answer was lost.
 */
export async function saveRound(
  store: Store,
  type: Pick<RealTime, "rules" | "table">,
  round: Round,
  retry = false,
): Promise<number> {
  const { code, terms, listed, scores, ending } = round;
  const replay = await packReplay(await withoutErased(store, replayDocument(round.replay), round.sitters ?? new Map()));
  const seats = round.seats.map((seat, index): SeatResult => {
    const score = scores[index] ?? 0;
    const person = typeof seat === "string" ? { playerId: null, rated: false } : seat;
    return {
      ...person,
      rated: person.rated && ending === "time",
      score,
      points: Number(score === Math.max(...scores)),
    };
  });
  return store.write(async (database, announce) => {
    const earlier = database.selectFrom("matches").select("replay_id").where("code", "=", code);
    const stored = retry ? await earlier.where("seed", "=", round.replay.seed).executeTakeFirst() : undefined;
    if (stored?.replay_id) return stored.replay_id;
    const match = await database
      .insertInto("matches")
      .values({
        type: type.rules.id,
        code,
        status: "over",
        listed: Number(listed),
        terms: formatTerms(terms),
        seed: round.replay.seed,
        changed_at: Date.now(),
      })
      .returning(["id", "type", "code", "recipient"])
      .executeTakeFirstOrThrow();
    const rows = round.seats.map((seat, index) => ({
      match_id: match.id,
      seat: index,
      player_id: typeof seat === "string" ? null : seat.playerId,
      bot: typeof seat === "string" ? seat : null,
    }));
    await database.insertInto("match_seats").values(rows).execute();
    const replayId = await insertReplay(database, replay);
    await conclude({ database, announce }, match, { ending, seats, replayId, table: type.table(terms, listed) });
    return replayId;
  }, keysOf(seats));
}

/**
 * Hands over the result of each match that was made for this recipient, also those that ended while nobody listened. The
 * handler runs in the transaction that marks the result as delivered, so what it writes is written exactly once, however
 * many nodes listen. A result whose handler throws is logged once and tried again later, and the others go on.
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
    store.write(async (database, announce) => {
      const match = await selectMatch(database, id);
      if (match?.undelivered !== recipient || signal.aborted) return;
      await database.updateTable("matches").set({ undelivered: null }).where("id", "=", id).execute();
      await handle({ database, announce }, match);
    });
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
