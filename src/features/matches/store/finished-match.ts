// A match that ran in memory, in a room or between bots, is stored once, at its end.

import { makeCode } from "../../../base/codes.ts";
import { lock } from "../../../db/locks.ts";
import type { Store, Transaction } from "../../../db/store.ts";
import type { GameDefinition } from "../../../runtime/definition.ts";
import { isDuel } from "../../../runtime/definition.ts";
import type { Occupant, Replay } from "../../../runtime/log.ts";
import { replayDocument } from "../../../runtime/log.ts";
import type { Match } from "../../../runtime/match.ts";
import { placesOf, pointsFor } from "../../../runtime/outcome.ts";
import { insertLog, type PackedLog } from "../../bots/store/logs.ts";
import { botKey } from "../../bots/store/records.ts";
import type { PackedReplay } from "../../replays/store/replays.ts";
import { insertReplay, packReplay } from "../../replays/store/replays.ts";
import type { ScoreTable } from "../../scores/store/score-types.ts";
import type { MatchOptions } from "./records.ts";
import { CODE_LENGTHS, HOMEWORK_CODE, LADDER_CODE, matchKey, matchRow, selectMatch } from "./records.ts";
import type { SeatResult } from "./results.ts";
import { conclude, keysOf } from "./results.ts";

interface FinishedSeat extends SeatResult {
  readonly occupant: Occupant;
}

/** Plain data, so that it can wait for a database that is away. */
export interface FinishedMatch {
  readonly game: GameDefinition;
  readonly terms: MatchOptions;
  readonly replay: Replay;
  readonly ending: string;
  readonly reason?: string;
  /** Without the vacant ones. */
  readonly seats: readonly FinishedSeat[];
  /** Of players' bots. */
  readonly logs?: readonly PackedLog[];
}

/** Where a match was played, and where its people's scores go. */
interface Venue {
  readonly code: string;
  readonly listed: boolean;
  readonly table?: ScoreTable;
}

/** A match that is not over is taken as it stands, as "stopped", and is not rated. */
export function finishedMatchOf(
  match: Match,
  terms = match.setup as MatchOptions,
  isRated: (seat: number) => boolean = () => false,
): FinishedMatch {
  const { game, replay, names } = match;
  const scores = isDuel(game) ? undefined : match.instance.status.scores;
  const outcome = match.outcome ?? {
    ending: "stopped",
    places: placesOf(names.length, undefined, scores, (seat) => match.isOut(seat)),
  };
  const seats = match.seats.map((occupant, seat) => ({
    seat,
    occupant,
    playerId: occupant.who?.player ?? null,
    points: pointsFor(outcome, seat),
    place: outcome.places[seat] ?? names.length,
    score: scores?.[seat],
    rated: !!match.outcome && isRated(seat),
  }));
  return {
    game,
    terms,
    replay: { ...replay, moves: [...replay.moves] },
    ending: outcome.ending,
    reason: outcome.reason,
    seats: seats.filter(({ occupant }) => occupant.name !== ""),
  };
}

/** Nobody could join a match between bots, so its code only has to be unlike a private match's. */
function nowhere(): Venue {
  return { code: makeCode(CODE_LENGTHS.publicRoom), listed: false };
}

function botKeysOf(seats: readonly FinishedSeat[]): string[] {
  return seats.flatMap(({ occupant: { who } }) => (who?.bot ? botKey(who.bot) : []));
}

export async function insertFinishedMatch(
  transaction: Transaction,
  { game, terms, replay, ending, reason, seats, logs = [] }: FinishedMatch,
  packed: PackedReplay,
  { code, listed, table }: Venue = nowhere(),
): Promise<{ matchId: number; replayId: number }> {
  const { database } = transaction;
  await lock(database, botKeysOf(seats));
  const match = await database
    .insertInto("matches")
    .values({
      ...matchRow(game, terms, replay.seed),
      code,
      status: "over",
      listed: Number(listed),
      played_time: replay.duration,
      moves: JSON.stringify(isDuel(game) ? replay.moves : []),
    })
    .returning(["id", "type", "source", "code", "recipient"])
    .executeTakeFirstOrThrow();
  const rows = seats.map(({ seat, playerId, occupant: { name, who, level } }) => ({
    match_id: match.id,
    seat,
    player_id: playerId,
    bot: playerId !== null ? null : who ? "" : (level ?? name),
    // It may have been removed during its first game.
    bot_id: who?.bot && database.selectFrom("bots").select("id").where("id", "=", who.bot),
    bot_revision: who?.revision,
  }));
  await database.insertInto("match_seats").values(rows).execute();
  const kind = code === LADDER_CODE || code === HOMEWORK_CODE ? code : "other";
  for (const log of logs) await insertLog(database, match.id, log, kind);
  const replayId = await insertReplay(database, packed);
  await conclude(transaction, match, { ending, reason, seats, replayId, table });
  return { matchId: match.id, replayId };
}

/** Returns the replay's number. A `retry` first looks whether an earlier try was committed though its answer was lost. */
export async function saveMatch(store: Store, match: FinishedMatch, venue = nowhere(), retry = false): Promise<number> {
  const packed = await packReplay(replayDocument(match.replay));
  return store.write(
    async (database, announce) => {
      const earlier = database.selectFrom("matches").select("replay_id").where("code", "=", venue.code);
      const stored = retry ? await earlier.where("seed", "=", match.replay.seed).executeTakeFirst() : undefined;
      return stored?.replay_id ?? (await insertFinishedMatch({ database, announce }, match, packed, venue)).replayId;
    },
    [...keysOf(match.seats), ...botKeysOf(match.seats)],
  );
}

/**
 * Ends the stored match of a heat. An event ranks a heat by its seats' scores, so where the game's own do not give its
 * order, the number of seats beaten stands in. The seat of somebody who never came has none.
 */
export async function concludeHeat(
  store: Store,
  id: number,
  match: FinishedMatch,
  came: ReadonlySet<number>,
): Promise<void> {
  const people = match.seats.filter(({ playerId }) => playerId !== null);
  const present = people.filter(({ seat }) => came.has(seat));
  const byScore = present.every((one) =>
    present.every((other) => Math.sign(Number(one.score) - Number(other.score)) === Math.sign(other.place - one.place)),
  );
  const seats = people.map((one) => {
    const beaten = present.filter(({ place }) => place > one.place).length;
    const score = !present.includes(one) ? undefined : byScore ? one.score : beaten;
    return { ...one, score, points: Number(present.includes(one) && present.every(({ place }) => place >= one.place)) };
  });
  const packed = await packReplay(replayDocument(match.replay));
  await store.write(
    async (database, announce) => {
      const latest = await selectMatch(database, id);
      if (latest?.status !== "playing") return;
      const replayId = await insertReplay(database, packed);
      await conclude({ database, announce }, latest, { ending: match.ending, reason: match.reason, seats, replayId });
    },
    [matchKey(id)],
  );
}
