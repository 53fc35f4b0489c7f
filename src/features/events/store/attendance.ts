// A game of an event gets its match once its players are in the arcade, so nobody has to wait at an empty board.

import { sql } from "kysely";
import { inChunks } from "../../../base/chunks.ts";
import { type ClockReading, readClock } from "../../../db/clock.ts";
import type { Database } from "../../../db/schema.ts";
import type { Store } from "../../../db/store.ts";
import type { GameDefinition } from "../../../runtime/definition.ts";
import type { MatchOptions } from "../../matches/store/records.ts";
import { startMatches } from "../../matches/store/start-matches.ts";
import { livePresence } from "../../presence/store/online-summary.ts";
import { forfeit, RECIPIENT, settle } from "./fixtures.ts";
import {
  type EventRow,
  eventById,
  eventKey,
  type FixtureRecord,
  firstOpenRound,
  selectFixtures,
  setupOf,
} from "./records.ts";
import type { EventState } from "./state.ts";

/** Keeps each transaction short. */
const FIXTURES_PER_WRITE = 250;
/** After a restart or a long outage, players get this long to reconnect, or their grace if that is shorter. */
const RECONNECT_TIME = 60_000;
/** Held while any event makes matches, so that nobody gets one in two events at once. */
const BEGIN_KEY = "event matches";

interface Attendance {
  readonly clock: ClockReading;
  readonly online: ReadonlySet<number>;
  /** Those who are playing in another event. They are waited for, however long that takes. */
  readonly busy: ReadonlySet<number | null>;
}

export function isReady({ points, matchId, startAt }: FixtureRecord, { now }: ClockReading): boolean {
  return !points && matchId === null && startAt !== null && startAt <= now;
}

export async function onlinePlayers(database: Database): Promise<Set<number>> {
  const rows = await livePresence(database).select("player_id").where("visible", "=", 1).execute();
  return new Set(rows.map((row) => row.player_id));
}

async function readAttendance(database: Database): Promise<Attendance> {
  const clock = await readClock(database);
  const online = await onlinePlayers(database);
  const busy = await database
    .selectFrom("matches")
    .innerJoin("match_seats", "match_id", "matches.id")
    .select("player_id")
    .where("status", "=", "playing")
    .where("recipient", "=", RECIPIENT)
    .execute();
  return { clock, online, busy: new Set(busy.map((row) => row.player_id)) };
}

function playersOf(state: EventState, { entrants }: FixtureRecord): number[] {
  return entrants.map((id) => state.entrant(id)?.playerId ?? 0);
}

/** When those who have not come to the game lose it. */
export function forfeitTime({ grace }: EventRow, { startAt }: FixtureRecord, { resumedAt }: ClockReading): number {
  return Math.max((startAt ?? Infinity) + grace, resumedAt + Math.min(grace, RECONNECT_TIME));
}

function verdictOn(
  state: EventState,
  fixture: FixtureRecord,
  { clock, online, busy }: Attendance,
): "play" | "forfeit" | "wait" {
  const expected = fixture.entrants.flatMap((id) => state.entrant(id) ?? []).filter(({ active }) => active);
  if (!isReady(fixture, clock) || expected.some(({ playerId }) => busy.has(playerId))) return "wait";
  const missing = expected.filter(({ playerId }) => !online.has(playerId));
  if (missing.length === 0) return "play";
  // An absentee's grace runs once. Those who are here do not wait for it again at each game.
  const graceUsed =
    missing.every(({ id }) => state.missedLastGame(id)) && state.entrants.some(({ playerId }) => online.has(playerId));
  if (clock.now < forfeitTime(state.event, graceUsed ? { ...fixture, startAt: -Infinity } : fixture, clock))
    return "wait";
  return state.event.format === "heats" && missing.length < expected.length ? "play" : "forfeit";
}

async function assignMatches(
  database: Database,
  fixtures: readonly FixtureRecord[],
  matchIds: readonly number[],
): Promise<void> {
  if (fixtures.length === 0) return;
  const cases = fixtures.map(({ id }, index) => sql`when ${sql.lit(id)} then ${sql.lit(matchIds[index])}`);
  const ids = fixtures.map(({ id }) => id);
  await database
    .updateTable("fixtures")
    .set({ match_id: sql`case id ${sql.join(cases, sql` `)} end` })
    .where("id", "in", ids)
    .execute();
}

/** Makes the matches of the games whose players are there, and decides those that have waited for their grace. */
export async function beginFixtures(store: Store, type: GameDefinition, state: EventState): Promise<void> {
  const { id, grace } = state.event;
  const before = await store.read(readAttendance);
  const due = state.thisRound.filter((fixture) => verdictOn(state, fixture, before) !== "wait");
  for (const chunk of inChunks(due, FIXTURES_PER_WRITE)) {
    const batch = new Set(chunk.map((fixture) => fixture.id));
    await store.write(
      async (database, announce) => {
        if ((await eventById(database, id)).status !== "running") return;
        const terms = (await setupOf(database, id)) as MatchOptions;
        const attendance = await readAttendance(database);
        const starting: FixtureRecord[] = [];
        for (const fixture of await selectFixtures(database, id, firstOpenRound(state.event))) {
          const verdict = batch.has(fixture.id) ? verdictOn(state, fixture, attendance) : "wait";
          const came = (entrant: number): boolean =>
            attendance.online.has(state.entrant(entrant)?.playerId ?? Number.NaN);
          if (verdict === "forfeit") await forfeit(database, fixture, came);
          if (verdict === "play") starting.push(fixture);
        }
        const groups = starting.map((fixture) => playersOf(state, fixture));
        const matchIds = await startMatches(database, { type, terms, grace, recipient: RECIPIENT }, groups);
        await assignMatches(database, starting, matchIds);
        await settle({ database, announce }, id);
      },
      [eventKey(id), BEGIN_KEY],
    );
  }
}
