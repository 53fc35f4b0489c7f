// Who wins when an event does not go to plan.
import { expect, test } from "vitest";
import { receiveResults } from "../src/features/matches/store/results.ts";
import { startMatches } from "../src/features/matches/store/start-matches.ts";
import { watchScreen } from "./support/big-screen.ts";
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

test("a correction after a knock-out's early end moves the medals", async () => {
  const { arcade } = await begin("--game connect4 --format knockout", NAMES.slice(0, 4));
  await decideOpenGames(arcade);
  await host(arcade, "next cup");
  await host(arcade, "end cup");
  for (const { id, players } of await matches(arcade))
    if (players.includes("di")) await host(arcade, `result cup ${id} ${players[0] === "di" ? "1 0" : "0 1"}`);
  expect(await ranks(arcade)).toEqual(["1 bob", "1 di", "3 ada", "3 cy"]);
  expect([await medalsOf(arcade, "ada"), await medalsOf(arcade, "di")]).toEqual([[3], [1]]);
  expect(await arcade.json("event list")).toMatchObject([{ status: "over" }]);
});

test("a correction after the early end of heats moves the medals", async () => {
  const { arcade } = await begin("--game snake-arena", [...NAMES, "fay", "gus", "hal", "ivy"]);
  const heats = await matches(arcade);
  for (const { id, players } of heats)
    await host(arcade, `result cup ${id} ${[5, 4, 3, 2, 1].slice(0, players.length).join(" ")}`);
  await host(arcade, "next cup");
  await host(arcade, "end cup");
  const { id, players } = heats.find(({ players }) => players.length === 5);
  await host(arcade, `result cup ${id} 5 4 3 2 99`);
  const after = await ranks(arcade);
  expect([after[0], after[8], await medalsOf(arcade, players[4])]).toEqual([`1 ${players[4]}`, `9 ${players[3]}`, [1]]);
});

test("of a knock-out tie that is cut short, the one who is ahead wins", async () => {
  const { arcade } = await begin("--game connect4 --format knockout", ["ada", "bob"]);
  await host(arcade, `result cup ${(await matches(arcade))[0].id} 0 1`);
  await host(arcade, "end cup");
  expect([await ranks(arcade), await medalsOf(arcade, "ada")]).toEqual([["1 bob", "2 ada"], [2]]);
});

test("somebody who has played no game leaves no hole in the podium", async () => {
  const { arcade } = await begin("--game connect4", NAMES.slice(0, 3));
  await decideOpenGames(arcade);
  await host(arcade, "end cup");
  const table = await standings(arcade);
  expect(table.map(({ played }) => played)).toEqual([1, 0, 1]);
  const medals = [];
  for (const { name } of table) medals.push(await medalsOf(arcade, name));
  expect(medals).toEqual([[1], [], [2]]);
  const screen = watchScreen(arcade, clock);
  await screen.shows("podium", `${table[2].name} 2 0 points`);
  screen.close();
});

test("the terminal's podium has only those with a medal", async () => {
  const { arcade, players } = await begin("--game connect4", NAMES, ["ada"]);
  await decideOpenGames(arcade);
  await host(arcade, "end cup");
  await players.ada.sees("Won by");
  await players.ada.sees("1 point");
  expect(players.ada.text).not.toMatch(/0 points|and 1 more/);
});

test.each([0, 1, 2])("a Swiss for which %i are connected waits until people are back", async (count) => {
  const here = NAMES.slice(0, count);
  const { arcade } = await begin("--game connect4 --rounds 3 --grace 2 --break 2 --clock 0", NAMES, here);
  await decideOpenGames(arcade, here);
  await clock.advance(20_000);
  expect(await arcade.json("event list")).toMatchObject([{ status: "running", round: 1, rounds: 3 }]);
  const screen = watchScreen(arcade, clock);
  await screen.shows("standings");
  expect(Object.values(screen.parts).join()).toContain("Waiting for players");
  screen.close();
  const visitor = arcade.ssh("event open cup", { name: "zoe" });
  await visitor.sees("Round 2 of 3 waits for more players");
  if (count === 0) expect((await admin(arcade, "event", "next", "cup")).stderr).toMatch(/Too few.*waits for them/);
  // The break is held again, so that those who are a little slower are paired too.
  for (const name of NAMES.slice(count)) {
    arcade.ssh("event open cup", { name });
    await clock.advance(600);
  }
  await clock.advance(3000);
  const paired = (await matches(arcade)).flatMap(({ round, players }) => (round === 2 ? players : []));
  expect(paired.sort()).toEqual(NAMES);
});

test("a corrected contest and its score table agree", async () => {
  const { arcade, players } = await begin("--game digits", ["ada", "bob"], ["ada", "bob"]);
  for (const player of Object.values(players)) await player.choose("Play");
  await clock.advance(2500);
  await players.bob.press(..."0123456789");
  await host(arcade, "end cup");
  const { id } = (await matches(arcade)).find(({ players }) => players[0] === "ada");
  await host(arcade, `result cup ${id} 50`);
  const [best] = await arcade.json("scores");
  expect([best, (await standings(arcade))[0]]).toMatchObject([
    { name: "ada", score: 50 },
    { name: "ada", points: 50 },
  ]);
  await admin(arcade, "remove-score", `id:${best.id}`);
  expect((await admin(arcade, "event", "result", "cup", String(id), "50")).stderr).toMatch(/has been removed/);
  expect((await ranks(arcade))[0]).toBe("1 bob");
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

test("--all enters the class list, without the banned and a host with a card", async () => {
  const arcade = await open();
  await host(arcade, "create cup --game connect4");
  expect((await admin(arcade, "event", "add", "cup", "--all")).stderr).toMatch(/no class list/);
  for (const name of ["Ada Lovelace", "Grace Hopper", "Eve Adams", "Teacher"])
    await admin(arcade, "roster", "add", name);
  await admin(arcade, "grant", "Teacher");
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
