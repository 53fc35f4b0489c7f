// Whole events are played in the database at random, with absentees, latecomers, leavers and corrections, are ended at
// any moment, and are then corrected again. What must hold is checked after every step.

import fc from "fast-check";
import { expect, test } from "vitest";
import { useStores } from "../../../../test/support/stores.ts";
import { Failure } from "../../../base/failure.ts";
import { signIn } from "../../accounts/store/players.ts";
import { setResult } from "./corrections.ts";
import { addEntrants, beginAttempt, dropEntrant } from "./entrants.ts";
import { forfeit, settle } from "./fixtures.ts";
import { createEvent, endEvent } from "./lifecycle.ts";
import { nextRound, startEvent } from "./rounds.ts";
import { loadEvent } from "./state.ts";

const openStore = useStores({ quick: true });
const NEVER = new AbortController().signal;
const RESULTS = [
  [1, 0],
  [0, 1],
  [0.5, 0.5],
];
const dice = fc.noShrink(fc.noBias(fc.infiniteStream(fc.nat(9999)).map((stream) => (n) => stream.next().value % n)));

const refusable = (promise) => promise.catch((error) => expect(error).toBeInstanceOf(Failure));
const ranksOf = ({ standings }) => new Map(standings.map(({ id, rank }) => [id, rank]));
const tableOf = ({ standings }) => standings.map(({ entrant, medal, ...row }) => row).sort((a, b) => a.id - b.id);
const pointsIn = (game, id) => game.points?.[game.entrants.indexOf(id)] ?? 0;
const lastRound = (state, id) => state.storedFixtures.findLast(({ entrants }) => entrants.includes(id))?.round;
const isPlayed = ({ points, entrants, absent }) => points && entrants.length - absent.length > 1;

/** Pairs of a winner and somebody whom they put out. Who was put out has no game in a later round. */
function knockOuts(state) {
  return state.fixtures.flatMap(({ round, entrants }) => {
    const [winners, losers] = [false, true].map((out) =>
      entrants.filter((id) => state.entrant(id).active && (lastRound(state, id) === round && state.isOut(id)) === out),
    );
    const games = state.storedFixtures.filter((game) => game.round === round && game.entrants.includes(entrants[0]));
    return games.every(({ points }) => points) ? winners.flatMap((one) => losers.map((other) => [one, other])) : [];
  });
}

/** Pairs of one who did better and one who did worse in a tie or heat, finished or not. */
function lastMeetings(state) {
  return state.fixtures.filter(isPlayed).flatMap(({ round, slot, entrants }) => {
    const games = state.storedFixtures.filter((game) => game.round === round && game.slot === slot && game.points);
    const total = (id) => games.reduce((sum, game) => sum + pointsIn(game, id), 0);
    const active = games.every(isPlayed) ? entrants.filter((id) => state.entrant(id).active) : [];
    // Two who both go on from a heat meet again.
    const isSettled = (one, other) =>
      state.event.format === "knockout" || lastRound(state, one) === round || lastRound(state, other) === round;
    return active.flatMap((one) =>
      active.filter((other) => total(one) > total(other) && isSettled(one, other)).map((other) => [one, other]),
    );
  });
}

async function checkMedals(store, { event, standings, storedFixtures }) {
  const rows = await store.read((database) => database.selectFrom("entrants").select(["id", "medal"]).execute());
  const hasGame = ({ id }) =>
    storedFixtures.some(
      (game) =>
        (event.format === "scores" || isPlayed(game)) && game.entrants.includes(id) && !game.absent.includes(id),
    );
  for (const standing of standings) {
    const wins = event.status === "over" && standing.rank <= 3 && hasGame(standing);
    const place = 1 + standings.filter((other) => other.rank < standing.rank && hasGame(other)).length;
    expect(rows.find(({ id }) => id === standing.id).medal).toBe(wins ? place : null);
  }
}

function checkStandings(state, absentees) {
  const { format } = state.event;
  const ranks = ranksOf(state);
  if (format === "knockout" || format === "heats")
    for (const [winner, loser] of [...knockOuts(state), ...lastMeetings(state)])
      expect(ranks.get(winner)).toBeLessThan(ranks.get(loser));
  const worstPlayer = Math.max(...state.standings.filter(({ played }) => played > 0).map(({ rank }) => rank));
  for (const { id, entrant, played, points, rank } of state.standings) {
    const games = state.fixtures.filter(({ entrants }) => entrants.includes(id));
    if (format !== "scores" && format !== "heats") expect(played).toBe(games.filter(isPlayed).length);
    if (format === "scores") expect(points).toBe(Math.max(0, ...games.map((game) => pointsIn(game, id))));
    if (absentees.has(entrant.playerId) && games.some(({ absent }) => absent.includes(id)))
      expect([played, points, rank > worstPlayer]).toEqual([0, 0, true]);
  }
}

function checkEnd(before, after, atRoundStart) {
  const { format, round } = before.event;
  const games = before.fixtures.filter((game) => game.round === round);
  if (format === "swiss" || format === "round-robin") {
    if (games.every(({ points }) => points)) return expect(tableOf(after)).toEqual(tableOf(before));
    expect(after.fixtures.filter((game) => game.round === round)).toEqual(games.filter(isPlayed));
  } else expect(ranksOf(after)).toEqual(ranksOf(before));
  // A round in which no game was finished changes nothing.
  if (atRoundStart && !games.some(({ points, entrants }) => points && entrants.length > 1))
    expect(ranksOf(after)).toEqual(ranksOf(atRoundStart));
}

async function playAtRandom(format, count, roll) {
  const store = await openStore();
  const people = [];
  for (let index = 0; index < count + 2; index++)
    people.push(await signIn(store, { kind: "key", value: `p${index}` }, `p${index}`));
  const oneIn = [2, 6, 30][roll(3)];
  const absentees = new Set(people.filter(() => roll(oneIn) === 0).map(({ id }) => id));
  const event = { game: "g", title: "G", bots: 0, rules: "g", setup: {}, map_name: null, map_owner_id: null };
  await createEvent(store, { ...event, name: "cup", format, rounds: null, duration: 1e6, grace: 1, break_time: 1 });
  await addEntrants(store, "cup", people.slice(0, count));
  await startEvent(store, "cup");
  let state = await loadEvent(store, "cup");
  const comes = (id) => !absentees.has(state.entrant(id).playerId);
  const resultFor = ({ entrants }) =>
    format === "heats" || format === "scores" ? entrants.map((id) => (comes(id) ? roll(9) : 0)) : RESULTS[roll(3)];
  const write = (change) => store.write((database, announce) => change({ database, announce }));
  const finish = (game) =>
    game.entrants.every(comes)
      ? setResult(store, "cup", game.id, resultFor(game))
      : write(async (transaction) => {
          await forfeit(transaction.database, game, comes);
          await settle(transaction, state.event.id);
        });
  const attempt = async ({ id }) => {
    const { record } = await beginAttempt(store, state.event.id, id);
    await write((transaction) => record(transaction, roll(9), null));
  };
  const correct = async () => {
    const played = state.fixtures.filter(({ points, entrants }) => points && entrants.every(comes));
    const correctable = played.filter(({ entrants }) => entrants.length > 1 || format === "scores");
    const game = correctable[roll(correctable.length)];
    if (game) await refusable(setResult(store, "cup", game.id, resultFor(game)));
  };
  let atRoundStart = null;
  for (let steps = roll(3 * count); steps > 0 && state.event.status !== "over"; steps--) {
    const open = state.fixtures.filter(({ points, startAt }) => !points && startAt !== null);
    const visitor = people.filter(({ id }) => !absentees.has(id))[roll(people.length)];
    const choice = roll(12);
    if (choice < 3) atRoundStart = null;
    if (choice === 0 && visitor) await refusable(addEntrants(store, "cup", [visitor]));
    // An absentee who is paired with a leaver would win by forfeit, so leavers come only where nobody stays away.
    else if (choice === 1 && visitor && absentees.size === 0) await refusable(dropEntrant(store, "cup", visitor));
    else if (choice === 2) await correct();
    else if (format === "scores") await (visitor && refusable(attempt(visitor)));
    else if (open.length > 0) await finish(open[roll(open.length)]);
    else {
      atRoundStart = state;
      await refusable(nextRound(store, "cup"));
    }
    state = await loadEvent(store, "cup");
    checkStandings(state, absentees);
  }
  if (state.event.status !== "over") await endEvent(store, "cup", NEVER);
  const ended = await loadEvent(store, "cup");
  checkStandings(ended, absentees);
  if (state.event.status !== "over") checkEnd(state, ended, atRoundStart);
  await checkMedals(store, ended);
  state = ended;
  for (let corrections = 0; corrections < 4 && state.event.status === "over"; corrections++) {
    await correct();
    state = await loadEvent(store, "cup");
    checkStandings(state, absentees);
    await checkMedals(store, state);
  }
}

test.each([
  ["swiss", 9],
  ["knockout", 9],
  ["round-robin", 5],
  ["heats", 20],
  ["scores", 4],
])("%s: the standings follow from the finished games, whenever it ends", async (format, most) => {
  await fc.assert(
    fc.asyncProperty(fc.noBias(fc.integer({ min: 2, max: most })), dice, (count, roll) =>
      playAtRandom(format, count, roll),
    ),
    { numRuns: Number(process.env.PROPERTY_RUNS ?? 40) },
  );
});
