import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { eventually } from "../../../../test/support/commands.ts";
import { useStores } from "../../../../test/support/stores.ts";
import { StoreFailure } from "../../../db/backend.ts";
import { readValue, writeValue } from "../../../db/key-values.ts";
import { lock } from "../../../db/locks.ts";
import { connect4Game as type } from "../../../games/connect4/definition.ts";
import { Services } from "../../../session/services.ts";
import { signIn } from "../../accounts/store/players.ts";
import { GRACE_TIME } from "./duel.ts";
import { createMatch, rematch } from "./offers.ts";
import { topRatings } from "./ratings.ts";
import { ABANDON_TIME, findMatch, SEAT_TIME, unfinishedMatches } from "./records.ts";
import { receiveResults } from "./results.ts";
import { joinMatch, keepWaiting, leaveOffer, quickMatch, reclaimSeat, stepAway } from "./seats.ts";

const open = useStores({ quick: true });
const stops = [];
beforeEach(() => void vi.useFakeTimers({ toFake: ["setInterval", "clearInterval", "Date", "performance"] }));
afterEach(() => {
  for (const stop of stops.splice(0)) stop.abort();
  vi.useRealTimers();
});

const TERMS = { rows: 6, columns: 7, clock: 0 };
const stopper = () => stops[stops.push(new AbortController()) - 1];
const wish = (person) => ({ type, person, meetsSelf: false });
const ratings = (store) => topRatings(store, "connect4", 9);
const sweep = (store) => new Services(store, () => [type]).matches.endOverdue();
const kept = async (store) =>
  (await store.read((database) => database.selectFrom("inbox").selectAll().orderBy("id").execute())).map(
    ({ player_id, text }) => `${player_id} ${text}`,
  );

async function arcade() {
  const store = await open();
  const [ada, bob] = [
    await signIn(store, { kind: "key", value: "a" }, "ada"),
    await signIn(store, { kind: "key", value: "b" }, "bob"),
  ];
  return { store, ada, bob };
}

/** Follows a match as another process would. */
async function follow(store, id, ...seats) {
  const stop = stopper();
  const { matches } = new Services(await open(store), () => [type]);
  // These tests let time pass in leaps, which are not meant as freezes.
  matches.store.clock.leeway = Infinity;
  const duel = matches.follow(type, await findMatch(store, id), stop.signal);
  for (const seat of seats) await duel.attend(seat, true);
  return Object.assign(duel, { stop: () => stop.abort() });
}

/** A rated match with two moves made. */
async function started(clock = 0) {
  const { store, ada, bob } = await arcade();
  await quickMatch(store, wish(ada), { ...TERMS, clock }, 0);
  const { id } = await quickMatch(store, wish(bob), { ...TERMS, clock }, 0);
  const duel = await follow(store, id, 0, 1);
  await Promise.all([duel.play(0, 3), duel.play(1, 3)]);
  return { store, id, duel, ada, bob };
}

test("whoever stays away for the grace time loses, and not before, and is told when they are back", async () => {
  const { store, duel, bob } = await started();
  await duel.attend(1, false);
  vi.advanceTimersByTime(GRACE_TIME - 1000);
  expect([await duel.play(1, 0), duel.outcome]).toEqual(["It is not your turn", undefined]);
  vi.advanceTimersByTime(1000);
  expect(await eventually(() => duel.outcome)).toMatchObject({ ending: "left", winner: 0 });
  expect(await ratings(store)).toMatchObject([
    { name: "ada", rating: 1216, wins: 1 },
    { name: "bob", rating: 1184, losses: 1 },
  ]);
  expect(await kept(store)).toContain(`${bob.id} Connect 4 against ada. You lose: you left.`);
});

test("somebody who does not come back after a restart loses nothing", async () => {
  const { store, id, duel } = await started();
  await Promise.all([duel.attend(0, false), duel.attend(1, false)]);
  vi.advanceTimersByTime(2 * GRACE_TIME);
  duel.stop();
  const again = await follow(store, id, 0);
  expect(again.graceLeft(1)).toBe(GRACE_TIME);
  vi.advanceTimersByTime(GRACE_TIME);
  expect([(await eventually(() => again.outcome)).ending, await ratings(store)]).toEqual(["abandoned", []]);
});

test("a match that both have left ends by itself, and one that somebody is at does not", async () => {
  const { store, id, duel } = await started();
  vi.advanceTimersByTime(ABANDON_TIME - SEAT_TIME);
  await eventually(async () => (await findMatch(store, id)).deadline > Date.now() + ABANDON_TIME / 2);
  await Promise.all([duel.attend(0, false), duel.attend(1, false)]);
  duel.stop();
  vi.setSystemTime(Date.now() + 2 * SEAT_TIME);
  await sweep(store);
  expect((await findMatch(store, id)).status).toBe("playing");
  vi.setSystemTime(Date.now() + ABANDON_TIME);
  await sweep(store);
  expect(await findMatch(store, id)).toMatchObject({
    status: "over",
    ending: "abandoned",
    seats: [{ points: 0 }, { points: 0 }],
  });
});

test("the clock waits for a dropped player, and coming back elsewhere does not refill it", async () => {
  const { store, id, duel } = await started(5);
  vi.advanceTimersByTime(4900);
  await duel.attend(0, false);
  vi.advanceTimersByTime(9000);
  const elsewhere = await follow(store, id, 0);
  await eventually(() => elsewhere.isPresent(1));
  expect([elsewhere.outcome, elsewhere.timeLeft]).toEqual([undefined, 100]);
  vi.advanceTimersByTime(100);
  expect(await eventually(() => duel.outcome)).toMatchObject({ ending: "time", winner: 1 });
});

test("of two moves made at once through two processes, one counts", async () => {
  const { store, id, duel } = await started();
  const twin = await follow(store, id, 0);
  const made = await Promise.all([duel.play(0, 0), twin.play(0, 6)]);
  expect(made.toSorted()).toEqual(["It is not your turn", undefined]);
  const expected = [3, 3, made[0] ? 6 : 0].join();
  await eventually(() => [duel, twin].every((duel) => duel.match.state.played.join() === expected));
});

test("the clock and the grace time wait while the database does not take a move", async () => {
  const { duel } = await started(1);
  const failure = new StoreFailure("The disk is full.");
  const write = duel.store.write.bind(duel.store);
  const failing = vi.spyOn(duel.store, "write").mockImplementation(() =>
    write(async () => {
      throw failure;
    }),
  );
  await expect(duel.play(0, 0)).rejects.toBe(failure);
  expect(duel.match.state.played).toEqual([3, 3]);
  await duel.attend(1, false);
  vi.advanceTimersByTime(GRACE_TIME);
  expect([duel.timeLeft, duel.graceLeft(1)]).toEqual([1000, GRACE_TIME]);
  failing.mockRestore();
  expect(await duel.play(0, 0)).toBeUndefined();
  expect(duel.match.state.played).toEqual([3, 3, 0]);
});

test("somebody who was away from a quick match meets whoever came meanwhile", async () => {
  const { store, ada, bob } = await arcade();
  const first = await quickMatch(store, wish(ada), TERMS, 0);
  expect(await quickMatch(store, wish(ada), TERMS, 1)).toEqual(first);
  vi.setSystemTime(Date.now() + 18_000);
  const second = await quickMatch(store, wish(bob), TERMS, 0);
  expect(second.id).not.toBe(first.id);
  expect(await keepWaiting(store, wish(ada), first)).toEqual({ id: second.id, seat: 1 });
  expect([(await findMatch(store, second.id)).status, await findMatch(store, first.id)]).toEqual([
    "playing",
    undefined,
  ]);
});

test("a private match waits for hours, calls its maker, and begins when both are there", async () => {
  const { store, ada, bob } = await arcade();
  const id = await createMatch(store, {
    type,
    terms: TERMS,
    seats: [{ person: ada, here: true }, "free"],
    listed: false,
  });
  await stepAway(store, { id, seat: 0 });
  vi.setSystemTime(Date.now() + 3 * 60 * 60_000);
  await sweep(store);
  await leaveOffer(store, await joinMatch(store, wish(bob), id));
  await joinMatch(store, wish(bob), id);
  expect([(await findMatch(store, id)).status, (await kept(store))[0]]).toEqual([
    "open",
    `${ada.id} Connect 4: bob is waiting for you.`,
  ]);
  await keepWaiting(store, wish(ada), { id, seat: 0 });
  expect(await findMatch(store, id)).toMatchObject({ status: "playing", rated: 1 });
});

test("a rematch keeps the code, swaps the seats, and is not the other's until they agree", async () => {
  const { store, duel, ada, bob } = await started();
  await duel.forfeit(0, "resigned");
  const offer = await rematch(store, type, duel.record, 0);
  expect([offer.seat, await unfinishedMatches(store, bob.id)]).toEqual([1, []]);
  await keepWaiting(store, wish(bob), await rematch(store, type, duel.record, 1));
  expect(await unfinishedMatches(store, ada.id)).toMatchObject([
    { status: "playing", code: duel.record.code, seats: [{ name: "bob" }, { name: "ada" }] },
  ]);
});

test("a guest's seat goes to whoever has its code, and to no namesake", async () => {
  const { store, ada } = await arcade();
  const [guest, namesake] = [await signIn(store, undefined, "kim"), await signIn(store, undefined, "kim")];
  await quickMatch(store, wish(ada), TERMS, 0);
  const { id } = await quickMatch(store, wish(guest), TERMS, 0);
  const { seats, rated } = await findMatch(store, id);
  expect([
    rated,
    seats[0].code,
    await unfinishedMatches(store, namesake.id),
    await reclaimSeat(store, type, namesake, "BBBBBBBB"),
  ]).toEqual([0, null, [], undefined]);
  expect(await reclaimSeat(store, type, namesake, seats[1].code)).toEqual({ id, seat: 1 });
  expect(await unfinishedMatches(store, namesake.id)).toHaveLength(1);
});

test("a match that is asked for gives its result exactly once, also by forfeit, to listeners who come late, fail, or are two", async () => {
  const { store, ada, bob } = await arcade();
  const ask = () =>
    createMatch(store, {
      type,
      terms: TERMS,
      seats: [{ person: ada }, { person: bob }],
      listed: true,
      timeout: 120_000,
      recipient: "cup",
    });
  const [played, half, empty] = [await ask(), await ask(), await ask()];
  expect(await kept(store)).toHaveLength(6);
  for (const [seat, person] of [ada, bob].entries()) await keepWaiting(store, wish(person), { id: played, seat });
  await (await follow(store, played, 0, 1)).forfeit(1, "resigned");
  vi.setSystemTime(Date.now() + 121_000);
  await keepWaiting(store, wish(bob), { id: half, seat: 1 });
  await Promise.all([sweep(store), sweep(await open(store))]);
  let failures = 1;
  const note = async ({ database }, { id, seats }) => {
    await lock(database, ["results"]);
    await writeValue(
      database,
      "results",
      `${(await readValue(database, "results")) ?? ""}${id}: ${seats.map(({ points }) => points)}; `,
    );
    if (failures-- > 0) throw new Error("not now");
  };
  for (const node of [store, await open(store)]) receiveResults(node, "cup", note, stopper().signal);
  const results = () => store.read((database) => readValue(database, "results"));
  await eventually(async () => (await findMatch(store, played)).undelivered === null);
  await eventually(async () => (await results()).includes(`${empty}:`));
  // The others do not wait for the one that failed.
  expect((await results()).match(/\d+: [^;]*/g).sort()).toEqual([`${played}: 1,0`, `${half}: 0,1`, `${empty}: 0,0`]);
});

test("a private match that nobody joins waits for a day", async () => {
  const { store, ada } = await arcade();
  const id = await createMatch(store, {
    type,
    terms: TERMS,
    seats: [{ person: ada, here: true }, "free"],
    listed: false,
  });
  await stepAway(store, { id, seat: 0 });
  const statusAfter = async (minutes) => {
    vi.setSystemTime(Date.now() + minutes * 60_000);
    await sweep(store);
    return (await findMatch(store, id))?.status;
  };
  expect(await statusAfter(24 * 60 - 1)).toBe("open");
  expect(await statusAfter(2)).not.toBe("open");
});
