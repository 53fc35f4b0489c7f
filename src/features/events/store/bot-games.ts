// The games of a contest between bots. They run in memory and only their results are stored, so one that a restart cuts
// short is simply played again.

import { createHash } from "node:crypto";
import { readClock } from "../../../db/clock.ts";
import type { Database } from "../../../db/schema.ts";
import type { Store, Transaction } from "../../../db/store.ts";
import { MAX_SEED } from "../../../game/random.ts";
import { replayDocument } from "../../../runtime/log.ts";
import type { FinishedMatch } from "../../matches/store/finished-match.ts";
import { insertFinishedMatch } from "../../matches/store/finished-match.ts";
import { type MatchRecord, selectMatch } from "../../matches/store/records.ts";
import { packReplay } from "../../replays/store/replays.ts";
import { decide, forfeit, settle } from "./fixtures.ts";
import { eventById, eventKey, type FixtureRecord, selectFixtures } from "./records.ts";
import { type EventState, selectState } from "./state.ts";

/** A game that is longer is shown faster. */
const LONGEST_SHOW = 90_000;
/** The first and the last position of a game that is shown stay for this long. */
const STILL_TIME = 2000;

/** The room watches these at the speed of a replay, and their results count only afterwards. */
export function isFinal({ event }: EventState, { round, slot }: FixtureRecord): boolean {
  return round === event.rounds && slot === 0 && event.format !== "round-robin";
}

/** How long it takes to show a game whose replay lasts that long. */
export function showTimeOf(duration: number): number {
  return Math.min(duration, LONGEST_SHOW) + 2 * STILL_TIME;
}

/** The moment of the replay that is on show after that many milliseconds. */
export function momentOf(duration: number, elapsed: number): number {
  return Math.min(duration, Math.max(0, elapsed - STILL_TIME) * Math.max(1, duration / LONGEST_SHOW));
}

/** A final that has been played, and is being shown. Its `startAt` is when that began. */
export function isOnShow({ points, replayId }: FixtureRecord): boolean {
  return !points && replayId !== null;
}

/** The two games of a pair share a seed, and a decider has another. */
export function seedOf({ event, fixtures }: EventState, { id, round, slot }: FixtureRecord): number {
  const earlier = fixtures.filter((other) => other.round === round && other.slot === slot && other.id < id).length;
  const hash = createHash("sha256").update(`${event.seed} ${round} ${slot} ${earlier >> 1}`);
  return hash.digest().readUInt32BE() % MAX_SEED;
}

/** Runs `change` if the game is still open, with the same entrants and at the same stage. Any node may try. */
function changeOpen<T>(
  store: Store,
  { event }: EventState,
  fixture: FixtureRecord,
  change: (transaction: Transaction) => Promise<T>,
): Promise<T | undefined> {
  return store.write(
    async (database, announce) => {
      const now = (await selectFixtures(database, event.id, fixture.round)).find(({ id }) => id === fixture.id);
      if (now?.points !== null || now.matchId !== fixture.matchId || `${now.entrants}` !== `${fixture.entrants}`)
        return undefined;
      if ((await eventById(database, event.id)).status === "over") return undefined;
      const result = await change({ database, announce });
      await settle({ database, announce }, event.id);
      return result;
    },
    [eventKey(event.id)],
  );
}

/** A heat is ranked by its scores, so they are moved where a fault or a declared winner gives another order. */
function scoredAsHeat(match: FinishedMatch): FinishedMatch {
  const { seats } = match;
  const scores = new Map<number, number>();
  let least = -Infinity;
  for (const { place, score = 0 } of seats.toSorted((a, b) => b.place - a.place)) {
    if (scores.has(place)) continue;
    const outranked = seats.some((other) => other.place < place && (other.score ?? 0) <= score);
    const earned = Math.max(least, outranked ? Math.min(0, score) : score);
    scores.set(place, earned);
    least = earned + 1;
  }
  return { ...match, seats: seats.map((seat) => ({ ...seat, score: scores.get(seat.place) })) };
}

/** Those who were not there get nothing. */
function takeResult(database: Database, state: EventState, fixture: FixtureRecord, match?: MatchRecord): Promise<void> {
  const seats = fixture.entrants.map((id) => match?.seats.find(({ bot_id }) => bot_id === state.entrant(id)?.botId));
  const points = seats.map((seat) => (state.event.format === "heats" ? seat?.score : seat?.points) ?? 0);
  return decide(
    database,
    fixture,
    points,
    fixture.entrants.filter((_id, index) => !seats[index]),
  );
}

/** Returns the replay's number, unless the game was decided in another way meanwhile. */
export async function recordBotGame(
  store: Store,
  state: EventState,
  fixture: FixtureRecord,
  round: FinishedMatch,
): Promise<number | undefined> {
  const packed = await packReplay(replayDocument(round.replay));
  const scored = state.event.format === "heats" ? scoredAsHeat(round) : round;
  return changeOpen(store, state, fixture, async (transaction) => {
    const { database } = transaction;
    const { matchId, replayId } = await insertFinishedMatch(transaction, scored, packed);
    await database
      .updateTable("fixtures")
      .set({ match_id: matchId, replay_id: replayId, start_at: (await readClock(database)).now })
      .where("id", "=", fixture.id)
      .execute();
    if (!isFinal(state, fixture)) await takeResult(database, state, fixture, await selectMatch(database, matchId));
    return replayId;
  });
}

/** Gives a final its result, once it has been shown. */
export function revealResult(
  store: Store,
  state: EventState,
  fixture: FixtureRecord,
  match: MatchRecord,
): Promise<void> {
  return changeOpen(store, state, fixture, ({ database }) => takeResult(database, state, fixture, match));
}

/** For an early end: a final that has been played counts, although the room has not seen all of it. */
export async function revealFinals(transaction: Transaction, id: number): Promise<void> {
  const { database } = transaction;
  const state = await selectState(database, id);
  for (const fixture of state.thisRound.filter(isOnShow)) {
    await takeResult(database, state, fixture, await selectMatch(database, fixture.matchId ?? 0));
    await settle(transaction, id);
  }
}

/** For a game that fewer than two have come to. `present` is parallel to its entrants. */
export async function walkOver(
  store: Store,
  state: EventState,
  fixture: FixtureRecord,
  present: readonly boolean[],
): Promise<boolean> {
  const decided = await changeOpen(store, state, fixture, async ({ database }) => {
    await forfeit(database, fixture, (id) => present[fixture.entrants.indexOf(id)] === true);
    return true;
  });
  return decided ?? false;
}
