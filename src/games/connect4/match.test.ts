import { afterEach, expect, test, vi } from "vitest";
import { eventually, pause } from "../../../test/support/commands.ts";
import { useStores } from "../../../test/support/stores.ts";
import { StoreFailure } from "../../db/backend.ts";
import { findMatches } from "../../services/matches.ts";
import { meet } from "../../services/offers.ts";
import { signIn } from "../../services/players.ts";
import { topRatings } from "../../services/ratings.ts";
import { GRACE_TIME, Match } from "./match.ts";

const open = useStores();
const cleanups = [];
afterEach(async () => {
  for (const cleanup of cleanups.splice(0).reverse()) await cleanup();
  vi.useRealTimers();
});

/** A rated match with two moves made. Each call of `follow` is like another process. */
async function started(clock = 0) {
  vi.useFakeTimers({ toFake: ["setInterval", "clearInterval"] });
  const store = await open();
  for (const name of ["ada", "bob"]) {
    const player = await signIn(store, { kind: "key", value: name }, name);
    await meet(store, { player, meetsSelf: false, startsFirst: false }, { height: 6, width: 7, clock }, "quick", true);
  }
  const follow = async (...seats) => {
    const stop = new AbortController();
    const match = new Match(await open(store), (await findMatches(store, {}))[0], stop.signal);
    cleanups.push(() => stop.abort());
    for (const seat of seats) await match.attend(seat, true);
    return Object.assign(match, { stop: () => stop.abort() });
  };
  const match = await follow(0, 1);
  await Promise.all([match.referee.drop(0, 3), match.referee.drop(1, 3)]);
  return { store, match, follow };
}

test("whoever stays away for the grace time loses, and not before", async () => {
  const { store, match } = await started();
  await match.attend(1, false);
  vi.advanceTimersByTime(GRACE_TIME - 1000);
  await pause(100);
  expect(match.state.result).toBeUndefined();
  vi.advanceTimersByTime(1000);
  expect(await eventually(() => match.state.result)).toEqual({ ending: "left", winner: 0 });
  expect(await topRatings(store, 9)).toMatchObject([
    { name: "ada", rating: 1216, wins: 1 },
    { name: "bob", rating: 1184, losses: 1 },
  ]);
});

test("somebody who does not come back after a restart loses nothing", async () => {
  const { store, match, follow } = await started();
  await Promise.all([match.attend(0, false), match.attend(1, false)]);
  vi.advanceTimersByTime(2 * GRACE_TIME);
  match.stop();
  const again = await follow(0);
  vi.advanceTimersByTime(GRACE_TIME);
  expect(await eventually(() => again.state.result)).toEqual({ ending: "abandoned" });
  expect(await topRatings(store, 9)).toEqual([]);
});

test("the clock waits for a dropped player, and coming back elsewhere does not refill it", async () => {
  const { match, follow } = await started(2);
  await pause(300);
  await match.attend(0, false);
  await pause(2100);
  expect(match.state.result).toBeUndefined();
  const elsewhere = await follow(0);
  expect(elsewhere.referee.timeLeft).toBeLessThan(1750);
  expect(await eventually(() => match.state.result)).toEqual({ ending: "time", winner: 1 });
});

test("of two moves made at once through two processes, one counts", async () => {
  const { match, follow } = await started();
  const twin = await follow(0);
  const made = await Promise.all([match.referee.drop(0, 0), twin.referee.drop(0, 6)]);
  expect(made.toSorted()).toEqual([false, true]);
  const expected = [3, 3, made[0] ? 0 : 6].join();
  await eventually(() => [match, twin].every(({ state }) => state.board.played.join() === expected));
});

test("time in which both are away counts against neither", async () => {
  const { match } = await started();
  await Promise.all([match.attend(0, false), match.attend(1, false)]);
  vi.advanceTimersByTime(2 * GRACE_TIME);
  await match.attend(0, true);
  vi.advanceTimersByTime(1000);
  expect(match.graceLeft(1)).toBe(GRACE_TIME - 1000);
});

test("the clock and the grace time wait while the database does not take a move", async () => {
  const { match } = await started(1);
  const failure = new StoreFailure("The disk is full.");
  const fail = () => pause(1200).then(() => Promise.reject(failure));
  const write = match.store.write.bind(match.store);
  vi.spyOn(match.store, "write").mockImplementationOnce(() => write(fail));
  await expect(match.referee.drop(0, 0)).rejects.toBe(failure);
  await pause(1200);
  expect(await match.referee.drop(0, 0)).toBe(true);
  match.store.trouble = failure;
  match.attending[1] = 0;
  match.row = { ...match.row, second_until: 0 };
  vi.advanceTimersByTime(GRACE_TIME);
  expect(match.graceLeft(1)).toBe(GRACE_TIME);
});
