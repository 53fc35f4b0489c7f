// The ladder at work, mostly in a game of one move each whose results are known beforehand.

import { describe, expect, test, vi } from "vitest";
import { StoreFailure } from "../../src/db/backend.ts";
import { loadRows } from "../../src/features/ladder/rows.ts";
import { enteredBot, leftmost } from "../support/bots.ts";
import { fileWith } from "../support/commands.ts";
import { admin, KEYS, useArcade } from "../support/kit.ts";
import { outside } from "../support/outside.ts";
import { fixSeeds } from "../support/seeds.ts";
import { bids } from "../support/small-games.ts";

const { open, restart, clock } = useArcade();

const other = { ...bids(2), id: "other", title: "Other" };

function host(seats = 2) {
  // With this seed, `random` bids from 18 to 26 in each seat.
  fixSeeds(350);
  return open({ games: [bids(seats), other].map((game) => outside(game)) });
}

async function submit(arcade, name, answer, game = "bids") {
  const input = `export const move = (state) => ${answer};`;
  const command = `bot submit - --name ${name} --game ${game} --language javascript`;
  expect((await arcade.run(command, { name: `${name}-owner`, input })).stderr).toBe("");
}

const ladder = (arcade, game = "bids") => arcade.json(["ladder", game]);
const order = async (arcade, game) => (await ladder(arcade, game)).map(({ name }) => name);
const standing = async (arcade, name, game) => (await ladder(arcade, game)).find((one) => one.name === name);
const gamesOf = (arcade, name) => arcade.json(["bot", "games", name, "--limit", "100"]);
const rows = (arcade, table) => arcade.store.read((database) => database.selectFrom(table).selectAll().execute());

function settled(arcade, game) {
  return clock.until(async () => {
    if ((await ladder(arcade, game)).every((one) => one.settled)) return true;
    await clock.advance(1000);
    return false;
  });
}

test("bots find their order, and then the ladder rests with no timer and no query", async () => {
  const arcade = await host();
  await arcade.run("bot list");
  await clock.advance(20_000);
  const timers = vi.getTimerCount();
  const select = vi.spyOn(arcade.store, "read");
  const isResting = async () => {
    await clock.settle();
    select.mockClear();
    await clock.advance(20_000);
    expect(select.mock.calls.filter(([query]) => String(query).includes("competitorsOf"))).toEqual([]);
    expect(vi.getTimerCount()).toBe(timers);
  };
  await isResting();
  expect(await ladder(arcade)).toMatchObject([
    { rank: 1, name: "smart", games: 0 },
    { rank: 2, name: "random", games: 0 },
  ]);
  for (const [name, bid] of Object.entries({ good: 70, worst: "state.game.id === 'trial' ? 0 : -1", best: 99 }))
    await submit(arcade, name, bid);
  await settled(arcade);
  expect(select.mock.calls.some(([query]) => String(query).includes("competitorsOf"))).toBe(true);
  expect(await order(arcade)).toEqual(["best", "good", "smart", "random", "worst"]);
  await isResting();
});

test("a day in which nobody hands anything in adds nothing to the database", async () => {
  const arcade = await host();
  await submit(arcade, "good", 70);
  await settled(arcade);
  const countRows = async () => {
    const tables = await arcade.store.read((database) => database.introspection.getTables());
    return Promise.all(tables.map(async ({ name }) => [name, (await rows(arcade, name)).length]));
  };
  await clock.advance(60_000);
  const before = await countRows();
  await clock.leap(24 * 3_600_000);
  expect(await countRows()).toEqual(before);
});

test("the page of all ladders has the leaders of each, also where some have yet to play", async () => {
  const arcade = await host();
  for (const [name, bid] of Object.entries({ a: 1, b: 70, c: 99, d: 40 })) await submit(arcade, name, bid);
  await settled(arcade);
  await arcade.store.write((database) =>
    database.updateTable("bots").set({ claim: 9 }).where("name", "=", "c").execute(),
  );
  const names = async (most) => (await loadRows(arcade.store, arcade.games[0], most)).map(({ name }) => name);
  const all = await names();
  expect(all.at(-1)).toBe("c");
  for (let most = 1; most <= 7; most++) expect(await names(most)).toEqual(all.slice(0, most));
});

test("a new revision finds its place afresh", async () => {
  const arcade = await host();
  await submit(arcade, "ada", 99);
  await settled(arcade);
  await submit(arcade, "ada", 40);
  await settled(arcade);
  expect(await standing(arcade, "ada")).toMatchObject({ revision: 2, games: 30 });
  expect((await order(arcade))[0]).toBe("smart");
});

test("stored games stay bounded, and only the ladder's are cleared up", async () => {
  const arcade = await open();
  const first = "state.board[0].indexOf(0) + 1";
  for (const name of ["ada", "bob"]) await submit(arcade, name, first, "connect4");
  await arcade.json("bot play --game connect4 --bot ada --bot bob --games 2");
  const person = arcade.ssh("connect4", { name: "eve" });
  await person.choose("Challenge a bot");
  await person.sees("by ada-owner");
  await person.press(KEYS.enter);
  for (let move = 0; move < 4; move++) {
    await person.sees("Your move");
    await person.press("7");
  }
  await person.sees("You win");
  await admin(arcade, "event", "create", "cup", "--game", "connect4", "--bots", "--format", "knockout");
  for (const name of ["ada", "bob"]) await admin(arcade, "event", "add", "cup", name);
  await admin(arcade, "event", "start", "cup");
  await clock.until(() => clock.advance(1000).then(() => arcade.services.events.current[0].event.status === "over"));
  const others = async () => (await rows(arcade, "matches")).filter(({ code }) => code !== "ladder");
  const before = await others();
  expect(before.length).toBeGreaterThanOrEqual(5);
  for (let revision = 0; revision < 5; revision++) {
    await submit(arcade, "ada", `${first} + 0 * ${revision}`, "connect4");
    await settled(arcade, "connect4");
  }
  const expectNoOrphans = async () => {
    const [matches, replays] = [await rows(arcade, "matches"), await rows(arcade, "replays")];
    expect(new Set(replays.map(({ id }) => id))).toEqual(new Set(matches.flatMap(({ replay_id }) => replay_id ?? [])));
    expect(await others()).toEqual(before);
    return matches.length - before.length;
  };
  expect(await expectNoOrphans()).toBeLessThanOrEqual(100);
  for (const name of ["ada", "bob"]) await arcade.run(`bot remove ${name}`, { name: `${name}-owner` });
  expect(await expectNoOrphans()).toBe(0);
});

describe("a game in flight does not count after", () => {
  test.each([
    ["a new revision", (arcade) => submit(arcade, "ada", 78), true],
    ["its removal", (arcade) => arcade.run("bot remove ada", { name: "ada-owner" }), false],
    ["its owner is hidden", (arcade) => admin(arcade, "ban", "ada-owner", "--hide"), false],
    ["its owner is erased", (arcade) => admin(arcade, "erase", "ada-owner", "--yes"), false],
  ])("%s", async (_what, change, stays) => {
    // With one seed for all games, the two bots might never meet in the seats that this needs.
    const arcade = await open({ games: [outside(bids(2))] });
    await submit(arcade, "ada", 77);
    await settled(arcade);
    let release = null;
    // It beats 77 only in the game that it holds up.
    const move = ({ state }) =>
      state.bids[0] === 77 && !release ? new Promise((resolve) => (release = resolve)) : { move: 70 };
    await enteredBot(arcade, "bob", "bids", move);
    await clock.until(() => release);
    await change(arcade);
    release({ move: 99 });
    await settled(arcade);
    const wins = (await gamesOf(arcade, "bob")).filter(({ result }) => result === "win");
    // Its games against `random` may have been cleared up since.
    expect(new Set(["random", ...wins.flatMap(({ opponents }) => opponents)])).toEqual(new Set(["random", "smart"]));
    expect(await order(arcade)).toEqual([...(stays ? ["ada"] : []), "bob", "smart", "random"]);
  });
});

test("a closed game's ladder waits until it is opened", async () => {
  const arcade = await host();
  await admin(arcade, "set", "games", "other");
  const file = fileWith("ada.mjs", "export const move = () => 70;");
  await arcade.json(["bot", "submit", file, "--name", "ada", "--game", "bids"]);
  await clock.advance(20_000);
  expect(await rows(arcade, "ladder_ratings")).toEqual([]);
  await admin(arcade, "set", "games", "all");
  await settled(arcade);
  expect(await standing(arcade, "ada")).toMatchObject({ games: 30 });
});

test("a game for three seats has a ladder, also with one bot", async () => {
  const arcade = await host(3);
  for (const bid of [70, 99, 85]) {
    await submit(arcade, `bid${bid}`, bid);
    await settled(arcade);
  }
  expect(await order(arcade)).toEqual(["bid99", "bid85", "bid70", "smart", "random"]);
  for (const { opponents } of await gamesOf(arcade, "bid70")) expect(opponents).toHaveLength(2);
});

describe("a bot on its owner's machine", () => {
  const expectUnbeaten = async (arcade) => {
    await settled(arcade);
    const games = await gamesOf(arcade, "bob");
    expect(games.length).toBeGreaterThanOrEqual(30);
    expect(games.filter(({ result, fault }) => result === "loss" || fault)).toEqual([]);
  };
  /** Always bids 99, but `trouble` answers its fifth request. */
  const troubled = (trouble) => {
    let asked = 0;
    return () => (++asked === 5 ? trouble() : { move: 99 });
  };

  test("loses nothing by leaving in the middle of a game", async () => {
    const arcade = await host();
    const leave = () => new Promise(() => bob.hangUp());
    const bob = await enteredBot(arcade, "bob", "bids", troubled(leave));
    await clock.advance(60_000);
    expect(await standing(arcade, "bob")).toMatchObject({ games: 4 });
    await enteredBot(arcade, "bob", "bids", () => ({ move: 99 }));
    await expectUnbeaten(arcade);
  });

  test("loses nothing by a restart of its server", async () => {
    const arcade = await host();
    const cut = () => Promise.reject(new Error("the connection was cut"));
    await enteredBot(arcade, "bob", "bids", troubled(cut));
    await expectUnbeaten(arcade);
  });

  test.each([3000, 60_000])("loses nothing when the arcade is frozen for %i ms", async (time) => {
    const arcade = await host();
    let giveUp = null;
    const late = () => new Promise((_resolve, reject) => (giveUp = reject));
    await enteredBot(arcade, "bob", "bids", troubled(late));
    await clock.until(() => giveUp);
    setTimeout(giveUp, 500, new Error("it did not answer within 500 ms"));
    await clock.freeze(time);
    await expectUnbeaten(arcade);
  });

  test("loses by a fault that is its own", async () => {
    const arcade = await host();
    await enteredBot(arcade, "bob", "bids", () => ({ move: 100 }));
    await settled(arcade);
    expect(await order(arcade)).toEqual(["smart", "random", "bob"]);
    expect((await gamesOf(arcade, "bob"))[0].fault).toMatchObject({ kind: "illegal" });
  });

  test("is left alone in a contest", async () => {
    const arcade = await open();
    await admin(arcade, "event", "create", "cup", "--game", "connect4", "--bots", "--format", "knockout");
    let release = null;
    const held = new Promise((resolve) => (release = resolve));
    await enteredBot(arcade, "ada", "connect4", (request) => held.then(() => leftmost(request)), { event: "cup" });
    await enteredBot(arcade, "bob", "connect4", leftmost, { event: "cup" });
    await admin(arcade, "event", "start", "cup");
    await clock.advance(30_000);
    expect(await rows(arcade, "ladder_ratings")).toEqual([]);
    release();
    await settled(arcade, "connect4");
    expect(arcade.services.events.current[0].event.status).toBe("over");
  });
});

test("the ladder goes on after the database has failed, and after a kill", async () => {
  const arcade = await host();
  let asked = 0;
  let spies = [];
  const fail = () => Promise.reject(new StoreFailure("The database is away."));
  await enteredBot(arcade, "bob", "bids", () => {
    if (++asked === 5) spies = ["read", "write"].map((name) => vi.spyOn(arcade.store, name).mockImplementation(fail));
    return asked < 10 ? { move: 99 } : new Promise(() => {});
  });
  await clock.advance(60_000);
  expect(asked).toBe(5);
  for (const spy of spies) spy.mockRestore();
  await clock.advance(30_000);
  expect(await standing(arcade, "bob")).toMatchObject({ games: 8 });
  const again = await restart(arcade, "SIGKILL");
  expect(await standing(again, "bob")).toMatchObject({ games: 8 });
});
