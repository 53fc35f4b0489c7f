import { Failure, UsageFailure } from "../../../base/failure.ts";
import { countOf } from "../../../base/numbers.ts";
import { quote } from "../../../base/text.ts";
import { readClock } from "../../../db/clock.ts";
import { lock, playerKey } from "../../../db/locks.ts";
import type { Database } from "../../../db/schema.ts";
import type { Store } from "../../../db/store.ts";
import { expire } from "../../matches/store/offers.ts";
import { rebuildBests } from "../../scores/store/best-scores.ts";
import { decide, repairEndedBracket, settle } from "./fixtures.ts";
import { pointsOf, type Tournament } from "./formats/format.ts";
import { FORMATS } from "./formats/formats.ts";
import { qualifiersOf } from "./formats/heats.ts";
import { repairOf } from "./formats/knockout.ts";
import { type EventRow, eventNameKey, type FixtureRecord, lockEventNamed, RANKING, selectFixtures } from "./records.ts";
import { touch, touchHistory } from "./revision.ts";
import { EventState, selectState } from "./state.ts";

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

/** If a correction changes who qualifies for a round of heats that is already paired, seats the right entrants there. */
async function swapQualifiers(
  database: Database,
  state: EventState,
  corrected: Tournament,
  heat: FixtureRecord,
): Promise<void> {
  const round = heat.round + 1;
  const later = state.storedFixtures.filter((fixture) => fixture.round === round);
  const seats = new Map(later.map((fixture) => [fixture, fixture.entrants]));
  const seated = new Set(later.flatMap(({ entrants }) => entrants));
  // Somebody who has left since they were seated keeps the place that they earned.
  const entrants = corrected.entrants.map(({ id, active }) => ({ id, active: active || seated.has(id) }));
  const through = qualifiersOf({ ...corrected, entrants }, heat.round);
  const losers = heat.entrants.filter((id) => seated.has(id) && !through.includes(id));
  const nameOf = (id: number): string => quote(state.entrant(id)?.name ?? "");
  for (const id of heat.entrants.filter((one) => through.includes(one) && !seated.has(one))) {
    // Nobody makes way where absentees had left a place empty.
    const out = losers.pop();
    const place = [...seats].find(([, ids]) =>
      out === undefined ? ids.length < state.event.group_size : ids.includes(out),
    );
    if (!place) throw new Failure(`That would put ${nameOf(id)} in round ${round}, whose heats are full.`);
    const [fixture, ids] = place;
    if (fixture.points)
      throw new Failure(
        `That would put ${nameOf(id)} in round ${round}, where ${out === undefined ? "their heat" : nameOf(out)} already has a result.`,
      );
    seats.set(fixture, out === undefined ? [...ids, id] : ids.with(ids.indexOf(out), id));
  }
  for (const [fixture, ids] of seats) if (ids !== fixture.entrants) await reseat(database, fixture, ids);
}

async function reseat(database: Database, fixture: FixtureRecord, entrants: readonly number[]): Promise<void> {
  await database
    .updateTable("fixtures")
    .set({ entrants: JSON.stringify(entrants), match_id: null, replay_id: null, start_at: null })
    .where("id", "=", fixture.id)
    .execute();
  if (fixture.matchId !== null) await expire(database, fixture.matchId);
}

/** A contest's game is in its score table too. */
async function correctScore(database: Database, { id, replayId }: FixtureRecord, score: number): Promise<void> {
  if (replayId === null) return;
  const row = await database
    .updateTable("scores")
    .set({ score })
    .where("replay_id", "=", replayId)
    .returning("player_id")
    .executeTakeFirst();
  if (!row) throw new Failure(`The score of match ${id} has been removed, so it stays as it is.`);
  await lock(database, [playerKey(row.player_id)]);
  await rebuildBests(database, row.player_id);
}

/** The knock-out ties that have results, although the earlier results now call for other entrants. */
function stuckTies({ tournament }: EventState): FixtureRecord[] {
  const rounds = Array.from({ length: tournament.round }, (_, index) => index + 1);
  return rounds.flatMap((round) => repairOf<FixtureRecord>(tournament, round).stuck.flatMap((tie) => tie.slice(0, 1)));
}

/** Throws, and so undoes the correction, if it has changed who should have played a later tie that already has a result. */
function checkBracket(before: EventState, after: EventState, corrected: FixtureRecord): void {
  const known = new Set(stuckTies(before).map(({ id }) => id));
  const tie = stuckTies(after).find(({ id, round }) => round > corrected.round && !known.has(id));
  if (tie)
    throw new Failure(
      `That would change who plays in round ${tie.round}, where ${after
        .namesOf(tie)
        .map((name) => quote(name))
        .join(" and ")} already have a result.`,
    );
}

/**
 * Loads only the match's round for a Swiss, round robin or contest: these can be large, and a result there changes no
 * other game.
 */
async function stateAround(database: Database, event: EventRow, id: number): Promise<EventState> {
  if (FORMATS[event.format].eliminated) return selectState(database, event.id);
  const row = await database.selectFrom("fixtures").select("round").where("id", "=", id).executeTakeFirst();
  const fixtures = row ? await selectFixtures(database, event.id, row.round) : [];
  return new EventState(event, [], fixtures, await readClock(database));
}

/** Sets or corrects a result, and all that follows from it. Returns the deciders that it has made necessary. */
export function setResult(store: Store, name: string, id: number, points: readonly number[]): Promise<string[]> {
  return store.write(
    async (database, announce) => {
      const transaction = { database, announce };
      const state = await stateAround(database, await lockEventNamed(database, name), id);
      const { event } = state;
      const fixture = state.results.find((one) => one.id === id);
      if (!fixture) throw new Failure(`${quote(event.name)} has no match ${id}; "arcade event matches" lists the IDs.`);
      checkPoints(state, fixture, points);
      // "0 0" means that both were absent. In a heat, an absent entrant stays absent unless they are given a score.
      const absent =
        event.format === "heats"
          ? fixture.absent.filter((entrant) => pointsOf({ ...fixture, points }, entrant) === 0)
          : points.join(" ") === "0 0"
            ? fixture.entrants
            : [];
      const result = { ...fixture, points, absent };
      if (event.format === "heats" && fixture.round < event.round) {
        const fixtures = state.tournament.fixtures.map((one) => (one === fixture ? result : one));
        await swapQualifiers(database, state, { ...state.tournament, fixtures }, fixture);
      }
      for (const game of state.gamesOf(fixture))
        await decide(
          database,
          game,
          game.entrants.map((entrant) => pointsOf(result, entrant)),
          absent,
        );
      if (event.format === "scores") await correctScore(database, fixture, points[0] ?? 0);
      if (fixture.round < event.round || event.format === "scores") await touchHistory(transaction, event.id);
      // A knock-out that was played to its end goes on if it needs another game after all.
      const playedOut = event.round === event.rounds && state.tournament.fixtures.every((one) => one.points);
      if (event.status === "over" && event.format === "knockout" && playedOut)
        await touch(transaction, event.id, { status: "running", ranking: RANKING });
      else if (event.status === "over") await repairEndedBracket(database, event);
      await settle(transaction, event.id);
      if (event.format !== "knockout") return [];
      const after = await selectState(database, event.id);
      checkBracket(state, after, fixture);
      const isNew = (game: FixtureRecord): boolean => !state.storedFixtures.some((old) => old.id === game.id);
      const deciders = after.fixtures.filter((game) => isNew(game) && after.nameOfGame(game) === "Decider");
      return deciders.map((game) => after.namesOf(game).join(" v "));
    },
    [eventNameKey(name)],
  );
}
