// Times and sizes that the manual states, each met from both sides.

import { expect, test } from "vitest";
import { signIn } from "../src/features/accounts/store/players.ts";
import { momentOf, showTimeOf } from "../src/features/events/store/bot-games.ts";
import { addEntrants } from "../src/features/events/store/entrants.ts";
import { Match } from "../src/runtime/match.ts";
import { WallClock } from "../src/runtime/wall-clock.ts";
import { watchScreen } from "./support/big-screen.ts";
import { admin, useArcade } from "./support/kit.ts";
import { pagesOf } from "./support/pages.ts";

const { open, clock } = useArcade();
const MINUTE = 60_000;

async function startedCup(arcade, names, ...options) {
  await admin(arcade, "event", "create", "cup", "--game", "connect4", ...options);
  const people = [];
  for (const name of names) people.push(await signIn(arcade.store, { kind: "key", value: name }, name));
  await addEntrants(arcade.store, "cup", people);
  await admin(arcade, "event", "start", "cup");
}

test("a code that links a device lasts five minutes", async () => {
  const arcade = await open();
  const linkAfter = async (milliseconds, name) => {
    const [code] = /\b[A-Z\d]{4}-[A-Z\d]{4}\b/.exec((await arcade.run("link", { name: "ada" })).stdout);
    clock.set(Date.now() + milliseconds);
    await arcade.run(`link ${code}`, { name });
    return (await arcade.run("name", { name })).stdout.trim();
  };
  expect(await linkAfter(5 * MINUTE - 5000, "phone")).toBe("ada");
  expect(await linkAfter(5 * MINUTE + 5000, "tablet")).toBe("tablet");
});

test("an announcement shows for eight seconds", async () => {
  const arcade = await open();
  const ada = arcade.ssh(undefined, { name: "ada" });
  await ada.sees("Snake");
  await admin(arcade, "announce", "Five more minutes");
  await ada.sees("Five more minutes");
  await clock.advance(7000);
  await ada.settled();
  expect(ada.text).toContain("Five more minutes");
  await clock.advance(2000);
  await ada.settled();
  expect(ada.text).not.toContain("Five more minutes");
});

test("a remote command can have 16 KB", async () => {
  const arcade = await open();
  const run = (bytes) => arcade.run("name".padEnd(bytes));
  expect(await run(16 * 1024)).toMatchObject({ status: 0 });
  expect(await run(16 * 1024 + 1)).toMatchObject({ status: 2, stderr: expect.stringContaining("16 KB") });
});

test("a podium stays on the big screen for half an hour, and only an event that is not running can be removed", async () => {
  const arcade = await open();
  await startedCup(arcade, ["ada", "bob"]);
  expect(await admin(arcade, "event", "remove", "cup")).toMatchObject({ status: 1 });
  await admin(arcade, "event", "result", "cup", "1", "1", "0");
  await admin(arcade, "event", "end", "cup");
  const sceneAfter = async (milliseconds) => {
    clock.set(Date.now() + milliseconds);
    await clock.advance(2000);
    const screen = watchScreen(arcade, clock);
    await clock.until(() => screen.parts.scene);
    screen.close();
    await clock.advance(1000);
    return screen.parts.scene;
  };
  expect(await sceneAfter(29 * MINUTE)).toMatch(/podium|standings/);
  expect(await sceneAfter(2 * MINUTE)).not.toMatch(/podium|standings/);
  expect(await admin(arcade, "event", "remove", "cup", "--yes")).toMatchObject({ status: 0 });
  expect(await arcade.json("event list")).toEqual([]);
});

test("in a round-robin, of two with equal points the one who beat stronger players ranks higher", async () => {
  const arcade = await open();
  await startedCup(arcade, ["di", "cy", "bob", "ada"], "--format", "round-robin");
  const wins = ["ada bob", "ada cy", "bob cy", "bob di", "cy di", "di ada"];
  for (let round = 1; round <= 3; round++) {
    for (const { id, players, points } of await arcade.json("event matches cup")) {
      const result = wins.includes(players.join(" ")) ? ["1", "0"] : ["0", "1"];
      if (!points) await admin(arcade, "event", "result", "cup", String(id), ...result);
    }
    await admin(arcade, "event", "next", "cup");
  }
  const standings = await arcade.json("event standings cup");
  expect(standings.map(({ rank, name, points }) => `${rank} ${name} ${points}`)).toEqual([
    "1 ada 2",
    "2 bob 2",
    "3 di 1",
    "4 cy 1",
  ]);
});

test("a game ends after 24 hours or a million moves", async () => {
  const endless = { seats: 1, start: () => ({}), move: () => true, result() {} };
  const long = new Match(endless, { setup: {}, seed: 1 });
  new WallClock(long).resume();
  await clock.advance(24 * 60 * MINUTE - 1000);
  expect(long.outcome).toBeUndefined();
  await clock.advance(2000);
  expect(long.outcome.ending).toBe("limit");

  const busy = new Match(endless, { setup: {}, seed: 1 });
  for (let moves = 0; moves < 999_999; moves++) busy.apply(0, { seat: 0, move: 0 });
  expect(busy.outcome).toBeUndefined();
  busy.apply(0, { seat: 0, move: 0 });
  expect(busy.outcome.ending).toBe("limit");
});

test.each(["/screen.events", "/projector.events"])("200 pages can follow %s", async (path) => {
  const { request } = pagesOf(await open());
  const closing = new AbortController();
  const statuses = [];
  for (let page = 0; page <= 200; page++) statuses.push((await request(path, undefined, closing.signal)).status);
  closing.abort();
  expect(statuses).toEqual([...Array(200).fill(200), 503]);
});

test("a final that would last longer is shown whole in a minute and a half", () => {
  const hour = 60 * MINUTE;
  expect([momentOf(hour, 91_000) < hour, momentOf(hour, 92_000), showTimeOf(hour)]).toEqual([true, hour, 94_000]);
});
