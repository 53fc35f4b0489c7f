// A game of an event gets its match once its players are in the arcade, so nobody has to wait at an empty board.
import { sql } from "kysely";
import { inChunks } from "../../base/chunks.ts";
import type { Database } from "../../db/schema.ts";
import type { Store } from "../../db/store.ts";
import { startMatches } from "../matches/start-matches.ts";
import type { MatchType, Terms } from "../matches/types.ts";
import { livePresence } from "../presence/crowd.ts";
import { decide, RECIPIENT, settle } from "./progress.ts";
import { type EventState, eventById, type FixtureRecord, selectFixtures, setupOf } from "./records.ts";

/** Keeps each transaction short. */
const FIXTURES_PER_WRITE = 250;

interface Attendance {
  readonly online: ReadonlySet<number>;
  /** Those who are playing in another event. They are waited for, however long that takes. */
  readonly busy: ReadonlySet<number | null>;
}

export function isReady({ points, matchId, startAt }: FixtureRecord): boolean {
  return !points && matchId === null && startAt !== null && startAt <= Date.now();
}

async function readAttendance(database: Database): Promise<Attendance> {
  const online = await livePresence(database).select("player_id").where("visible", "=", 1).execute();
  const busy = await database
    .selectFrom("matches")
    .innerJoin("match_seats", "match_id", "matches.id")
    .select("player_id")
    .where("status", "=", "playing")
    .where("recipient", "=", RECIPIENT)
    .execute();
  return { online: new Set(online.map((row) => row.player_id)), busy: new Set(busy.map((row) => row.player_id)) };
}

function playersOf(state: EventState, { entrants }: FixtureRecord): number[] {
  return entrants.map((id) => state.entrant(id)?.playerId ?? 0);
}

function verdictOn(
  state: EventState,
  fixture: FixtureRecord,
  { online, busy }: Attendance,
): "play" | "forfeit" | "wait" {
  const expected = fixture.entrants.flatMap((id) =>
    state.entrant(id)?.active ? (state.entrant(id)?.playerId ?? 0) : [],
  );
  if (!isReady(fixture) || expected.some((player) => busy.has(player))) return "wait";
  const here = expected.filter((player) => online.has(player)).length;
  if (here === expected.length) return "play";
  if (Date.now() < (fixture.startAt ?? 0) + state.event.grace) return "wait";
  return state.event.format === "heats" && here > 0 ? "play" : "forfeit";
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
export async function beginFixtures(store: Store, type: MatchType, state: EventState): Promise<void> {
  const { id, round, grace } = state.event;
  const before = await store.read(readAttendance);
  const due = state.thisRound.filter((fixture) => verdictOn(state, fixture, before) !== "wait");
  for (const chunk of inChunks(due, FIXTURES_PER_WRITE)) {
    const batch = new Set(chunk.map((fixture) => fixture.id));
    await store.write(async (database, announce) => {
      if ((await eventById(database, id)).status !== "running") return;
      const terms = (await setupOf(database, id)) as Terms;
      const attendance = await readAttendance(database);
      const starting: FixtureRecord[] = [];
      for (const fixture of await selectFixtures(database, id, round)) {
        const verdict = batch.has(fixture.id) ? verdictOn(state, fixture, attendance) : "wait";
        const players = playersOf(state, fixture);
        if (verdict === "forfeit")
          await decide(
            database,
            fixture,
            players.map((player) => Number(attendance.online.has(player))),
          );
        if (verdict === "play") starting.push(fixture);
      }
      const groups = starting.map((fixture) => playersOf(state, fixture));
      const matchIds = await startMatches(database, { type, terms, grace, recipient: RECIPIENT }, groups);
      await assignMatches(database, starting, matchIds);
      await settle({ database, announce }, id);
    });
  }
}
