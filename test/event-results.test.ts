// Who wins when an event does not go to plan.
import { expect, test } from "vitest";
import { receiveResults } from "../src/features/matches/store/results.ts";
import { startMatches } from "../src/features/matches/store/start-matches.ts";
import { admin, KEYS, useArcade } from "./support/kit.ts";
import { pagesOf } from "./support/pages.ts";

const { open, clock } = useArcade();
const NAMES = ["ada", "bob", "cy", "di", "eve"];

async function host(arcade, line) {
  const { stdout, stderr } = await admin(arcade, "event", ...line.split(" "));
  expect(stderr).toBe("");
  return stdout;
}

async function begin(options, entrants, present = []) {
  const arcade = await open();
  await host(arcade, `create cup ${options}`);
  for (const name of entrants) await arcade.run("event join cup", { name });
  const players = Object.fromEntries(present.map((name) => [name, arcade.ssh("event open cup", { name })]));
  await clock.advance(1000);
  return { arcade, players, said: await host(arcade, "start cup") };
}

const matches = (arcade) => arcade.json("event matches cup");
const standings = (arcade) => arcade.json("event standings cup");
const ranks = async (arcade) => (await standings(arcade)).map(({ rank, name }) => `${rank} ${name}`);
const medalsOf = async (arcade, name) => (await arcade.json(`profile ${name}`)).medals.map(({ rank }) => rank);

/** Whoever comes first in the alphabet wins each open game between those who are named. */
async function decideOpenGames(arcade, among = NAMES) {
  for (const { id, players, points } of await matches(arcade)) {
    if (!points && players.every((name) => among.includes(name)))
      await host(arcade, `result cup ${id} ${players[0] < players[1] ? "1 0" : "0 1"}`);
  }
}

test("a knock-out that is ended in its final keeps its ranks", async () => {
  const { arcade } = await begin("--game connect4 --format knockout", NAMES.slice(0, 4));
  await decideOpenGames(arcade);
  await host(arcade, "next cup");
  await host(arcade, "end cup");
  expect(await ranks(arcade)).toEqual(["1 ada", "1 bob", "3 cy", "3 di"]);
  expect(await medalsOf(arcade, "di")).toEqual([3]);
});

test("a Swiss that is ended once round 2 is paired has round 1's standings", async () => {
  const { arcade } = await begin("--game connect4", NAMES);
  await decideOpenGames(arcade);
  const before = [await standings(arcade), await matches(arcade)];
  await host(arcade, "next cup");
  await host(arcade, "end cup");
  await clock.advance(2000);
  expect([await standings(arcade), await matches(arcade)]).toEqual(before);
});

test("ending a contest counts the running games as they stand", async () => {
  const { arcade, players } = await begin("--game digits", ["ada", "bob"], ["bob"]);
  await players.bob.choose("Play");
  await clock.advance(2500);
  await players.bob.press(..."0123456789");
  await host(arcade, "end cup");
  await players.bob.sees("Won by bob");
  const [{ name, score }] = await arcade.json("scores");
  expect([score > 0, (await standings(arcade))[0]]).toMatchObject([true, { name, points: score }]);

  expect((await admin(arcade, "event", "remove", "cup")).stderr).toMatch(/1 result.*give --yes/);
  await host(arcade, "remove cup --yes");
  await host(arcade, "create cup --game digits");
  expect(await arcade.json("scores")).toEqual([]);
  expect(await arcade.store.read((database) => database.selectFrom("replays").select("id").execute())).toEqual([]);
});

test("an absentee is waited for once, gets no bye, and is paired again when they are back", async () => {
  const here = NAMES.slice(0, 4);
  const { arcade } = await begin("--game connect4 --rounds 3 --grace 5 --break 600 --clock 0", NAMES, here);
  await decideOpenGames(arcade, here);
  await clock.advance(6000);
  expect((await matches(arcade)).filter(({ absent }) => absent)).toMatchObject([{ absent: ["eve"] }]);
  await host(arcade, "next cup");
  const paired = async (round) => (await matches(arcade)).flatMap((game) => (game.round === round ? game.players : []));
  expect((await paired(2)).sort()).toEqual(here);
  await decideOpenGames(arcade);
  expect((await standings(arcade)).at(-1)).toMatchObject({ name: "eve", rank: 5, played: 0, absent: true });
  expect((await arcade.run("event standings cup")).stdout).toMatch(/POINTS +TIE-BREAK +PLAYED.*eve.*absent/s);
  arcade.ssh(undefined, { name: "eve" });
  await clock.advance(1000);
  await host(arcade, "next cup");
  expect(await paired(3)).toContain("eve");
  expect((await arcade.run("event join cup", { name: "zoe" })).stderr).toMatch(/too late.*you can watch/);
  await arcade.ssh("event open cup", { name: "zoe" }).sees("too late");
});

test("in a round robin an absentee's grace runs once", async () => {
  const here = NAMES.slice(0, 3);
  const options = "--game connect4 --format round-robin --grace 100 --clock 0";
  const { arcade } = await begin(options, NAMES.slice(0, 4), here);
  await decideOpenGames(arcade, here);
  await clock.advance(101_000);
  await host(arcade, "next cup");
  await clock.advance(1000);
  expect((await matches(arcade)).filter(({ absent }) => absent).map(({ round }) => round)).toEqual([1, 2]);
});

test("a Swiss with more rounds than opponents starts with fewer, and its rounds can be changed", async () => {
  const { arcade, said } = await begin("--game connect4 --rounds 5", NAMES.slice(0, 4));
  expect(said).toContain("It has 3 rounds and not 5");
  await decideOpenGames(arcade);
  await host(arcade, "rounds cup 1");
  expect(await arcade.json("event list")).toMatchObject([{ status: "over", rounds: 1 }]);
});

test("a knock-out pair that is corrected to 1-1 gets its decider, and the next round waits for that", async () => {
  const { arcade, players } = await begin("--game connect4 --format knockout", NAMES.slice(0, 4), ["ada", "di"]);
  await decideOpenGames(arcade);
  await host(arcade, "next cup");
  const [first] = await matches(arcade);
  expect(await host(arcade, `result cup ${first.id} 0 1`)).toContain("there is a decider: di v ada");
  await players.di.sees("Decider: di must win");
  const open = async () => (await matches(arcade)).filter(({ points }) => !points);
  const [decider, ...others] = await open();
  expect(others).toEqual([]);
  await host(arcade, `result cup ${decider.id} 1 0`);
  expect((await open()).map((game) => `${game.round} ${game.players}`)).toEqual(["2 bob,di", "2 di,bob"]);
  await decideOpenGames(arcade);
  expect(await ranks(arcade)).toEqual(["1 bob", "2 di", "3 ada", "3 cy"]);
  const refusal = await admin(arcade, "event", "result", "cup", String(decider.id), "0", "1");
  expect([refusal.stderr, (await ranks(arcade))[1]]).toEqual([expect.stringMatching(/already have a result/), "2 di"]);
});

test("a knock-out that nobody comes to has no medal", async () => {
  const { arcade } = await begin("--game connect4 --format knockout --grace 1 --break 1", NAMES.slice(0, 4));
  await clock.until(async () => (await arcade.json("event list"))[0].status === "over");
  expect([await medalsOf(arcade, "ada"), (await standings(arcade)).map(({ played }) => played)]).toEqual([
    [],
    [0, 0, 0, 0],
  ]);
});

test("a result whose handler throws is logged once, and the others are taken", async () => {
  const { arcade } = await begin("--game connect4", ["ada", "bob"]);
  const { store, services } = arcade;
  const request = { type: services.matches.types()[0], terms: {}, grace: 1, recipient: "test" };
  const [bad, good] = await store.write(async (database) => {
    const ids = await startMatches(database, request, [[1], [2]]);
    await database.updateTable("matches").set({ status: "over", deadline: null, undelivered: "test" }).execute();
    return ids;
  });
  const taken = [];
  const stop = new AbortController();
  const handle = async (_transaction, { id }) => void (id === bad ? JSON.parse("{") : taken.push(id));
  receiveResults(store, "test", handle, stop.signal);
  await clock.advance(12_000);
  stop.abort();
  expect([taken, arcade.faults.splice(0).map(({ message }) => message)]).toEqual([
    [good],
    [`The result of match ${bad} was not taken.`],
  ]);
});

test("--all enters the class list", async () => {
  const arcade = await open();
  await host(arcade, "create cup --game connect4");
  expect((await admin(arcade, "event", "add", "cup", "--all")).stderr).toMatch(/no class list/);
  for (const name of ["Ada Lovelace", "Grace Hopper", "Eve Adams"]) await admin(arcade, "roster", "add", name);
  await admin(arcade, "ban", "Eve Adams");
  expect(await host(arcade, "add cup --all")).toContain("Entered 2 players.");
  expect(await ranks(arcade)).toEqual(["1 Ada Lovelace", "1 Grace Hopper"]);
});

test("somebody who comes by the QR code is asked for a name, once", async () => {
  const arcade = await open();
  for (const name of ["cup", "shield"]) await host(arcade, `create ${name} --game connect4`);
  const phone = arcade.web("event?room=cup", { name: "NimbleKoala" });
  await phone.choose("Join");
  await phone.sees("Your name for the standings");
  await phone.press(..."Ada", KEYS.enter);
  await phone.sees("You are in");
  expect(await ranks(arcade)).toEqual(["1 Ada"]);
  for (const [room, asks] of [
    ["cup", true],
    ["shield", false],
  ]) {
    const other = arcade.web(`event?room=${room}`, { name: "CalmYak" });
    await other.choose("Join");
    if (asks) await other.sees("Your name").then(() => other.press(KEYS.enter));
    await other.sees("You are in");
  }
});

test("an event's page has the tie-break, and its games in pages", async () => {
  const names = Array.from({ length: 30 }, (_, index) => `p${index}`);
  const { arcade } = await begin("--game connect4 --format round-robin", names);
  for (let round = 1; round < 15; round++) {
    await arcade.store.write((database) => database.updateTable("fixtures").set({ points: "[1,0]" }).execute());
    await host(arcade, "next cup");
  }
  const { get } = pagesOf(arcade);
  const [first, second] = [(await get("/events/cup")).text, (await get("/events/cup?page=2")).text];
  expect([first, second].map((page) => page.split('class="players"').length - 1)).toEqual([200, 25]);
  expect(first).toMatch(/Tie-break.*Round 15 of 29.*page=2">Older/s);
});
