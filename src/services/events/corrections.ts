import { Failure, UsageFailure } from "../../base/failure.ts";
import { countOf } from "../../base/numbers.ts";
import { quote } from "../../base/text.ts";
import type { Database } from "../../db/schema.ts";
import type { Store } from "../../db/store.ts";
import { expire } from "../matches/offers.ts";
import { pointsOf, type Tournament } from "./formats/format.ts";
import { qualifiersOf } from "./formats/heats.ts";
import { winnersOf } from "./formats/knockout.ts";
import { decide, settle } from "./progress.ts";
import { type EventState, eventNamed, type FixtureRecord, selectState, touch } from "./records.ts";

function checkPoints({ event }: EventState, fixture: FixtureRecord, points: readonly number[]): void {
  if (points.length !== fixture.entrants.length)
    throw new UsageFailure(
      `Match ${fixture.id} has ${countOf(fixture.entrants.length, "player")}, so give that many numbers.`,
    );
  if (event.format === "heats" || event.format === "scores") {
    if (!points.every(Number.isSafeInteger)) throw new UsageFailure("A score is a whole number.");
  } else if (!["1 0", "0 1", "0.5 0.5", "0 0", "1", "0.5", "0"].includes(points.join(" ")))
    throw new UsageFailure("A result is 1 0, 0 1, 0.5 0.5 or 0 0.");
}

/** Where the correction changes who goes on to a round that is already paired, puts the right entrant in that place. */
async function swapQualifiers(
  database: Database,
  state: EventState,
  corrected: Tournament,
  round: number,
): Promise<void> {
  const later = state.fixtures.filter((fixture) => fixture.round === round + 1);
  const through = (tournament: Tournament): (number | undefined)[] =>
    state.event.format === "knockout" ? winnersOf(tournament, round) : qualifiersOf(tournament, round);
  const before = through(state.tournament);
  const after = through(corrected);
  const seated = new Set(later.flatMap(({ entrants }) => entrants));
  const arrivals = after.flatMap((id) => (id === undefined || before.includes(id) || seated.has(id) ? [] : id));
  for (const id of arrivals) {
    const group = state.fixtures.find((fixture) => fixture.round === round && fixture.entrants.includes(id));
    const out = group?.entrants.find((other) => seated.has(other) && !after.includes(other));
    if (out === undefined) continue;
    seated.delete(out);
    for (const fixture of later.filter(({ entrants }) => entrants.includes(out))) {
      if (fixture.points)
        throw new Failure(
          `That would put ${quote(state.entrant(id)?.name ?? "")} in round ${round + 1}, where ${quote(state.entrant(out)?.name ?? "")} already has a result.`,
        );
      await reseat(database, fixture, out, id);
    }
  }
}

async function reseat(database: Database, fixture: FixtureRecord, out: number, id: number): Promise<void> {
  const row = await database
    .selectFrom("fixtures")
    .select("entrants")
    .where("id", "=", fixture.id)
    .executeTakeFirstOrThrow();
  const entrants = JSON.stringify((JSON.parse(row.entrants) as number[]).map((other) => (other === out ? id : other)));
  await database
    .updateTable("fixtures")
    .set({ entrants, match_id: null, replay_id: null, start_at: null })
    .where("id", "=", fixture.id)
    .execute();
  if (fixture.matchId !== null) await expire(database, fixture.matchId);
}

/** Sets or corrects a result, and all that follows from it. */
export function setResult(store: Store, name: string, id: number, points: readonly number[]): Promise<void> {
  return store.write(async (database, announce) => {
    const state = await selectState(database, (await eventNamed(database, name)).id);
    const { event, results: fixtures } = state;
    const fixture = fixtures.find((one) => one.id === id);
    if (!fixture) throw new Failure(`${quote(event.name)} has no match ${id}; "arcade event matches" lists the IDs.`);
    checkPoints(state, fixture, points);
    const corrected = {
      ...state.tournament,
      fixtures: fixtures.map((one) => (one === fixture ? { ...one, points } : one)),
    };
    if ((event.format === "knockout" || event.format === "heats") && fixture.round < event.round)
      await swapQualifiers(database, state, corrected, fixture.round);
    for (const game of state.gamesOf(fixture))
      await decide(
        database,
        game,
        game.entrants.map((entrant) => pointsOf({ ...fixture, points }, entrant)),
      );
    // A final that is level after all needs its decider.
    const reopens =
      event.status === "over" &&
      event.format === "knockout" &&
      fixture.round === event.rounds &&
      state.thisRound.length >= 2;
    if (reopens) await touch({ database, announce }, event.id, { status: "running" });
    await settle({ database, announce }, event.id);
  });
}
