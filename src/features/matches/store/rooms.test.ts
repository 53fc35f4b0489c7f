import { utimesSync } from "node:fs";
import { expect, test } from "vitest";
import { useArcade } from "../../../../test/support/kit.ts";
import { signIn } from "../../accounts/store/players.ts";
import { topScores } from "../../scores/store/scores.ts";
import { RoomMoved, seatsOf } from "./live-room.ts";
import { topRatings } from "./ratings.ts";
import { BREAK_TIME } from "./room.ts";

const { open, clock } = useArcade();

const ROUND = 3000;

/** Three seats, whose bots do nothing. Each press scores a point. */
const presses = {
  id: "presses",
  version: 1,
  game: "presses",
  title: "Presses",
  seats: [0, 3],
  start: () => ({ scores: [0, 0, 0], time: 0 }),
  join() {},
  leave(state, seat) {
    state.scores[seat] = 0;
  },
  move: (state, _move, _random, seat) => void state.scores[seat]++,
  interval: () => 100,
  tick(state) {
    state.time += 100;
  },
  result: ({ time }) => (time >= ROUND ? {} : undefined),
  score: ({ scores }, seat) => scores[seat],
  levels: ["idle"],
  botNames: ["A", "B", "C"],
  agent: () => ({ choose() {} }),
  setting: (_, listed) => (listed ? "public" : "private"),
};

/** Waits for a promise while the clock runs. */
async function timed(promise) {
  let settled = false;
  const result = promise.finally(() => (settled = true));
  result.catch(() => {});
  await clock.until(() => settled);
  return result;
}

/** Takes a seat in the room with this code, or else in a public one. */
async function enter({ store, services }, name, code) {
  const { rooms } = services.matches;
  const { id } = await signIn(store, { kind: "key", value: name }, name);
  const left = new AbortController();
  const visitor = { name, playerId: id, players: 1, rated: true };
  const room = code ? await timed(rooms.find(presses, code, left.signal)) : rooms.quick(presses, {}, visitor);
  const visit = await timed(room.enter(visitor, left.signal));
  const faults = [];
  room.faults.add((fault) => faults.push(fault));
  const press = (times) => Array.from({ length: times }, () => visit.send(seatsOf(room.match, visit.who)[0], 1));
  return { room, faults, press, leave: () => left.abort() };
}

async function privateRoom() {
  const one = await open();
  const two = await open({ beside: one });
  const code = await one.services.matches.rooms.create(presses, {});
  return { one, two, code, ada: await enter(one, "ada", code), bob: await enter(two, "bob", code) };
}

const scores = async ({ store }, setting) =>
  (await topScores(store, { game: "presses", setting }, 9)).map(({ name, score }) => `${name} ${score}`);
const ratings = async ({ store }) =>
  (await topRatings(store, "presses", 9)).map(({ name, rating }) => `${name} ${rating}`);

test("public rooms fill up before another opens, and an empty one closes", async () => {
  const arcade = await open();
  const players = [];
  for (const name of ["ada", "bob", "cat", "dan"]) players.push(await enter(arcade, name));
  const [first, , , second] = players.map(({ room }) => room);
  expect([first.match.names, second.match.names]).toEqual([
    ["ada", "bob", "cat"],
    ["dan", "B", "C"],
  ]);
  players[1].leave();
  expect(first.match.names).toEqual(["ada", "B", "cat"]);
  expect((await enter(arcade, "eve")).room).toBe(first);
  players[3].leave();
  const { rooms } = arcade.services.matches;
  const found = rooms.find(presses, second.config.code, new AbortController().signal);
  await clock.advance(10_000);
  expect(await found).toBeUndefined();
});

test("every round's scores are stored, and only those who played all of it are rated", async () => {
  const arcade = await open();
  const [ada, bob] = [await enter(arcade, "ada"), await enter(arcade, "bob")];
  ada.press(1);
  await clock.advance(ROUND);
  await clock.until(async () => (await scores(arcade, "public")).length > 0);
  await clock.advance(BREAK_TIME);
  await clock.until(() => ada.room.match.state.time < ROUND);
  expect([await scores(arcade, "public"), await ratings(arcade)]).toEqual([["ada 1"], []]);
  const cat = await enter(arcade, "cat");
  ada.press(2);
  bob.press(3);
  cat.press(4);
  await clock.advance(ROUND);
  await clock.until(async () => (await ratings(arcade)).length > 0);
  expect(await scores(arcade, "public")).toEqual(["cat 4", "bob 3", "ada 2", "ada 1"]);
  expect(await ratings(arcade)).toEqual(["bob 1216", "ada 1184"]);
});

test("a private room is the same from two nodes, round after round, stored once and not rated", async () => {
  const { one, ada, bob } = await privateRoom();
  for (const round of [1, 2]) {
    ada.press(round);
    bob.press(50 + round);
    await clock.until(() => bob.room.match.state.scores[1] === 50 + round);
    expect(bob.room.match).toMatchObject({ names: ["ada", "bob", "C"], state: { scores: [round, 50 + round, 0] } });
    while (!bob.room.match.outcome) await clock.advance(100);
    expect(bob.room.match.state).toEqual(ada.room.match.state);
    await clock.until(async () => (await scores(one, "private")).length === 2 * round);
    await clock.advance(BREAK_TIME);
    await clock.until(() => bob.room.match.state.time < ROUND);
  }
  expect([await scores(one, "private"), await ratings(one)]).toEqual([["bob 52", "bob 51", "ada 2", "ada 1"], []]);
  expect([ada.faults, bob.faults]).toEqual([[], []]);
});

test("when its node dies, a private room opens on another under the same code", async () => {
  const { one, two, code, bob } = await privateRoom();
  one.crash();
  await clock.advance(11_000);
  expect(bob.faults).toEqual([expect.any(RoomMoved)]);
  bob.leave();
  const again = await enter(two, "bob", code);
  await enter(await open({ beside: two }), "cat", code);
  await clock.until(() => again.room.match.names.includes("cat"));
  expect(again.room.match.names).toEqual(["bob", "cat", "C"]);
});

test("the seat of a player whose node dies goes back to its bot", async () => {
  const { two, ada } = await privateRoom();
  two.crash();
  await clock.advance(9000);
  expect(ada.room.match.names).toEqual(["ada", "bob", "C"]);
  await clock.advance(2000);
  expect(ada.room.match.names).toEqual(["ada", "B", "C"]);
});

test("a node that stops stores its players' scores in a room that runs elsewhere, once", async () => {
  const { one, two, ada, bob } = await privateRoom();
  bob.press(3);
  await clock.until(() => bob.room.match.state.scores[1] === 3);
  await two.close();
  // SQLite's bus goes by the file's time of change, which the test's clock can outrun.
  if (!one.store.isPostgres) utimesSync(one.store.sqlitePath, 1, 1);
  await clock.advance(ROUND);
  expect([await scores(one, "private"), ada.room.match.names]).toEqual([["bob 3"], ["ada", "B", "C"]]);
});

test("a room's many bots can all think at once", async () => {
  const vote = {
    id: "vote",
    version: 1,
    game: "vote",
    title: "Vote",
    seats: [2, 20],
    start: (_random, { seats }) => new Set(Array(seats).keys()),
    turn: (undecided) => [...undecided],
    legal: () => [1],
    move: (undecided, _move, _random, seat) => void undecided.delete(seat),
    result: (undecided) => (undecided.size === 0 ? {} : undefined),
    levels: ["random"],
  };
  const { store, services } = await open();
  const { rooms } = services.matches;
  const { id } = await signIn(store, { kind: "key", value: "ada" }, "ada");
  const left = new AbortController();
  const room = await timed(rooms.find(vote, await rooms.create(vote, { bots: 19 }), left.signal));
  await room.enter({ name: "ada", playerId: id, players: 1, rated: true }, left.signal);
  await clock.advance(1000);
  expect([room.match.names.length, room.match.turn]).toEqual([20, [0]]);
  left.abort();
});
