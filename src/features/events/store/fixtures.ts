// What follows from a result, a departure or a pairing. It runs in the transaction that made the change, so a crash leaves
// an event either before or after all of it. That transaction holds the event's key.

import { inChunks } from "../../../base/chunks.ts";
import { readClock } from "../../../db/clock.ts";
import { lock } from "../../../db/locks.ts";
import type { Database } from "../../../db/schema.ts";
import type { Transaction } from "../../../db/store.ts";
import { expire } from "../../matches/store/offers.ts";
import type { MatchRecord } from "../../matches/store/records.ts";
import { INTERRUPTED } from "../../matches/store/results.ts";
import type { Pairing } from "./formats/format.ts";
import { repairOf } from "./formats/knockout.ts";
import {
  type EventRow,
  eventById,
  eventKey,
  type FixtureRecord,
  firstOpenRound,
  selectEntrants,
  selectFixtures,
} from "./records.ts";
import { touch, touchHistory } from "./revision.ts";

/** To whom the match service hands events' results. */
export const RECIPIENT = "events";
/** Between the games of one tie, so that the players see how the last ended. */
const GAME_BREAK = 4000;
const ROWS_PER_STATEMENT = 500;

export async function insertFixtures(
  database: Database,
  event: EventRow,
  round: number,
  pairings: readonly Pairing[],
): Promise<void> {
  const rows = pairings.map(({ entrants, slot }) => ({
    event_id: event.id,
    round,
    slot,
    entrants: JSON.stringify(entrants),
    points: entrants.length === 1 ? "[1]" : null,
  }));
  for (const chunk of inChunks(rows, ROWS_PER_STATEMENT)) await database.insertInto("fixtures").values(chunk).execute();
}

/** Gives a game its result without its being played to the end. */
export async function decide(
  database: Database,
  { id, matchId }: FixtureRecord,
  points: readonly number[],
  absent: readonly number[] = [],
): Promise<void> {
  await database
    .updateTable("fixtures")
    .set({ points: JSON.stringify(points), absent: JSON.stringify(absent) })
    .where("id", "=", id)
    .execute();
  if (matchId !== null) await expire(database, matchId);
}

/** Decides a game that not all have come to. Whoever came gets a point. */
export function forfeit(database: Database, fixture: FixtureRecord, came: (id: number) => boolean): Promise<void> {
  const points = fixture.entrants.map((id) => Number(came(id)));
  return decide(
    database,
    fixture,
    points,
    fixture.entrants.filter((id) => !came(id)),
  );
}

async function removeFixture(database: Database, { id, matchId }: FixtureRecord): Promise<void> {
  await database.deleteFrom("fixtures").where("id", "=", id).execute();
  if (matchId !== null) await expire(database, matchId);
}

/** Forfeits the games of those who have left. Returns whether there were any. */
async function forfeitLeavers(
  database: Database,
  event: EventRow,
  fixtures: readonly FixtureRecord[],
): Promise<boolean> {
  const rows = await database
    .selectFrom("entrants")
    .select("id")
    .where("event_id", "=", event.id)
    .where("active", "=", 0)
    .execute();
  const gone = new Set(rows.map(({ id }) => id));
  const forfeited = fixtures.filter(({ entrants, points }) => {
    const left = entrants.filter((id) => !gone.has(id)).length;
    return !points && left < (event.format === "heats" ? 1 : 2);
  });
  const stays = (id: number): boolean => !gone.has(id);
  for (const fixture of forfeited) {
    // Leaving a game that has begun is resigning it.
    if (fixture.matchId !== null)
      await decide(
        database,
        fixture,
        fixture.entrants.map((id) => Number(stays(id))),
      );
    else await forfeit(database, fixture, stays);
  }
  return forfeited.length > 0;
}

/** Repairs the first round of a knock-out that does not agree with the results. Returns whether there was one. */
async function repairBracket(
  database: Database,
  event: EventRow,
  fixtures: readonly FixtureRecord[],
): Promise<boolean> {
  if (event.format !== "knockout") return false;
  const entrants = await selectEntrants(database, event.id);
  const tournament = { ...event, rounds: event.rounds ?? 0, over: false, entrants, fixtures };
  for (let round = 1; round <= event.round; round++) {
    const { remove, add } = repairOf<FixtureRecord>(tournament, round);
    for (const fixture of remove) await removeFixture(database, fixture);
    await insertFixtures(database, event, round, add);
    if (remove.length + add.length > 0) return true;
  }
  return false;
}

/** For a knock-out that is over. The games that this adds are struck out, but they show how far each entrant got. */
export async function repairEndedBracket(database: Database, event: EventRow): Promise<void> {
  while (await repairBracket(database, event, await selectFixtures(database, event.id)));
}

/** Brings a running or paused event in step with its present round: starts what can start, and ends what is finished. */
export async function settle(transaction: Transaction, id: number): Promise<void> {
  const { database } = transaction;
  const event = await eventById(database, id);
  if (event.format === "scores" || event.status === "open" || event.status === "over") return touch(transaction, id);
  const { now } = await readClock(database);
  let fixtures: FixtureRecord[];
  do fixtures = await selectFixtures(database, id, firstOpenRound(event));
  while ((await repairBracket(database, event, fixtures)) || (await forfeitLeavers(database, event, fixtures)));
  const open = fixtures.filter(({ points }) => !points);
  const firstOfSlot = (list: readonly FixtureRecord[]): Set<FixtureRecord> =>
    new Set(new Map(list.toReversed().map((one) => [`${one.round} ${one.slot}`, one])).values());
  const openers = firstOfSlot(fixtures);
  const ready = [...firstOfSlot(open)].filter(({ startAt }) => startAt === null);
  for (const delay of [0, GAME_BREAK]) {
    const ids = ready.filter((fixture) => openers.has(fixture) === (delay === 0)).map((fixture) => fixture.id);
    if (ids.length > 0)
      await database
        .updateTable("fixtures")
        .set({ start_at: now + (event.bots ? 0 : delay) })
        .where("id", "in", ids)
        .execute();
  }
  if (open.length > 0) return touch(transaction, id, { due_at: null });
  const last = event.round >= (event.rounds ?? 0) || (event.format === "heats" && fixtures.length === 1);
  if (last) return touch(transaction, id, { status: "over", due_at: null, paused_at: null, rounds: event.round });
  return touch(transaction, id, { due_at: event.due_at ?? (event.paused_at ?? now) + event.break_time });
}

/** In a match for two, somebody who left before both had moved counts as not having come. */
function isAbsent({ format }: EventRow, { seats, ending, moves }: MatchRecord, seat: number): boolean {
  if (format === "heats") return seats[seat]?.score === null;
  // The last entry of the log is the forfeit itself.
  const unplayed = ending === "abandoned" || (ending === "left" && JSON.parse(moves).length <= 2);
  return unplayed && seats[seat]?.points === 0;
}

/** Takes a match's result. One that the host has set meanwhile stands, and a heat that was interrupted is played again. */
export async function recordResult(transaction: Transaction, match: MatchRecord): Promise<void> {
  const { database } = transaction;
  const fixture = await database.selectFrom("fixtures").selectAll().where("match_id", "=", match.id).executeTakeFirst();
  if (fixture && (await lock(database, [eventKey(fixture.event_id)]))) return recordResult(transaction, match);
  const event = fixture && (await eventById(database, fixture.event_id));
  // The end of an event strikes out its open games, and they stay so.
  if (!fixture || !event || (event.status === "over" && fixture.points === null)) return;
  const update = database.updateTable("fixtures").where("id", "=", fixture.id);
  if (match.ending === INTERRUPTED)
    await update.set({ match_id: null, start_at: (await readClock(database)).now }).execute();
  else if (fixture.points !== null) await update.set({ replay_id: match.replay_id }).execute();
  else {
    const entrants: number[] = JSON.parse(fixture.entrants);
    const absent = entrants.filter((_id, seat) => isAbsent(event, match, seat));
    const points = match.seats.map((seat) => seat.score ?? seat.points ?? 0);
    await update
      .set({ replay_id: match.replay_id, points: JSON.stringify(points), absent: JSON.stringify(absent) })
      .execute();
  }
  if (fixture.round < event.round) await touchHistory(transaction, event.id);
  await settle(transaction, event.id);
}
