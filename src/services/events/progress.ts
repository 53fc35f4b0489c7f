// What follows from a result, a departure or a pairing. It runs in the transaction that made the change, so a crash leaves
// an event either before or after all of it.

import { inChunks } from "../../base/chunks.ts";
import type { Database } from "../../db/schema.ts";
import type { Transaction } from "../../db/store.ts";
import { expire } from "../matches/offers.ts";
import type { MatchRecord } from "../matches/records.ts";
import { INTERRUPTED } from "../matches/results.ts";
import type { Pairing } from "./formats/format.ts";
import { deciderOf, tiesOf } from "./formats/knockout.ts";
import { type EventRow, eventById, type FixtureRecord, selectFixtures, touch } from "./records.ts";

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
): Promise<void> {
  await database
    .updateTable("fixtures")
    .set({ points: JSON.stringify(points) })
    .where("id", "=", id)
    .execute();
  if (matchId !== null) await expire(database, matchId);
}

export async function removeFixture(database: Database, { id, matchId }: FixtureRecord): Promise<void> {
  await database.deleteFrom("fixtures").where("id", "=", id).execute();
  if (matchId !== null) await expire(database, matchId);
}

/** Forfeits the games of those who have left, and adds or removes deciders. Returns whether it changed anything. */
async function mendRound(database: Database, event: EventRow, fixtures: readonly FixtureRecord[]): Promise<boolean> {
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
  for (const fixture of forfeited)
    await decide(
      database,
      fixture,
      fixture.entrants.map((id) => Number(!gone.has(id))),
    );
  if (forfeited.length > 0 || event.format !== "knockout") return forfeited.length > 0;
  let changed = false;
  for (const tie of tiesOf(fixtures, event.round)) {
    const decider = deciderOf(tie);
    if (decider && !tie[2]) await insertFixtures(database, event, event.round, [decider]);
    else if (!decider && tie[2]) await removeFixture(database, tie[2]);
    else continue;
    changed = true;
  }
  return changed;
}

/** Brings a running or paused event in step with its present round: starts what can start, and ends what is finished. */
export async function settle(transaction: Transaction, id: number): Promise<void> {
  const { database } = transaction;
  const event = await eventById(database, id);
  if (event.format === "scores" || event.status === "open" || event.status === "over") return touch(transaction, id);
  let fixtures = await selectFixtures(database, id, event.round);
  while (await mendRound(database, event, fixtures)) fixtures = await selectFixtures(database, id, event.round);
  const open = fixtures.filter(({ points }) => !points);
  const firstOfSlot = (list: readonly FixtureRecord[]): Set<FixtureRecord> =>
    new Set(new Map(list.toReversed().map((one) => [one.slot, one])).values());
  const openers = firstOfSlot(fixtures);
  const ready = [...firstOfSlot(open)].filter(({ startAt }) => startAt === null);
  for (const delay of [0, GAME_BREAK]) {
    const ids = ready.filter((fixture) => openers.has(fixture) === (delay === 0)).map((fixture) => fixture.id);
    if (ids.length > 0)
      await database
        .updateTable("fixtures")
        .set({ start_at: Date.now() + (event.bots ? 0 : delay) })
        .where("id", "in", ids)
        .execute();
  }
  if (open.length > 0) return touch(transaction, id, { due_at: null });
  const last = event.round >= (event.rounds ?? 0) || (event.format === "heats" && fixtures.length === 1);
  if (last) return touch(transaction, id, { status: "over", due_at: null, paused_at: null, rounds: event.round });
  return touch(transaction, id, { due_at: event.due_at ?? (event.paused_at ?? Date.now()) + event.break_time });
}

/** Takes a match's result. One that the host has set meanwhile stands, and a heat that was interrupted is played again. */
export async function recordResult(transaction: Transaction, match: MatchRecord): Promise<void> {
  const again = match.ending === INTERRUPTED;
  const points = JSON.stringify(match.seats.map((seat) => seat.score ?? seat.points ?? 0));
  const fixture = await transaction.database
    .updateTable("fixtures")
    .set((row) =>
      again
        ? { match_id: null, start_at: Date.now() }
        : { replay_id: match.replay_id, points: row.fn.coalesce("points", row.val(points)) },
    )
    .where("match_id", "=", match.id)
    .returning("event_id")
    .executeTakeFirst();
  if (fixture) await settle(transaction, fixture.event_id);
}
