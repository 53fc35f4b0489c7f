// An evening as its players and its host meet it.
import { expect, onTestFinished, test, vi } from "vitest";
import { listPlayers } from "../src/features/accounts/store/player-directory.ts";
import { Painter } from "../src/terminal/painter.ts";
import { KEYS, useArcade } from "./support/kit.ts";

const { open, clock } = useArcade();
const AT_BOARD = /Your move| to move/;

async function host(arcade, line) {
  const tty = arcade.local(["admin", ...line.split(" ")], { interactive: false });
  return { status: await tty.exit(), error: tty.errors.trim() };
}

async function must(arcade, line) {
  expect(await host(arcade, line)).toEqual({ status: 0, error: "" });
}

async function setUp(options, names) {
  const arcade = await open();
  await must(arcade, `event create cup ${options}`);
  for (const name of names) expect((await arcade.run("event join cup", { name })).status).toBe(0);
  return arcade;
}

async function comeIn(arcade, names) {
  const players = {};
  for (const name of names) players[name] = arcade.ssh(undefined, { name });
  await clock.advance(1000);
  return players;
}

const matches = (arcade) => arcade.json("event matches cup");
const standings = async (arcade) =>
  (await arcade.json("event standings cup")).map(({ name, points }) => [name, points]);
const statusOf = async (arcade) => (await arcade.json("event list"))[0].status;

/** Whoever is named wins, as first or second mover. */
async function playOut(players, match, winner = match.players[0]) {
  const moves = winner === match.players[0] ? "1212121" : "21314161";
  for (const name of match.players) await players[name].sees(AT_BOARD);
  await clock.advance(700);
  for (const [index, column] of [...moves].entries()) {
    const mover = players[match.players[index % 2]];
    await mover.sees("Your move");
    await mover.press(column);
  }
  await players[winner].sees("You win");
}

async function openMatches(arcade) {
  return clock.until(async () => {
    const all = (await matches(arcade)).filter(({ points }) => !points);
    return all.length > 0 && all;
  });
}

test("players join from the top of the menu, are called from wherever they are, and get that back afterwards", async () => {
  const arcade = await setUp("--game connect4", []);
  const players = await comeIn(arcade, ["ada", "bob"]);
  for (const player of Object.values(players)) {
    await player.sees("▸ ★ cup");
    await player.press(KEYS.enter);
    await player.choose("Join");
    await player.sees("You are in.");
    await player.press(KEYS.escape);
  }
  const { ada, bob } = players;
  await ada.choose("Digits");
  await ada.choose("Classic");
  await ada.sees("clear a digit");
  await must(arcade, "event start cup");
  const [match] = await openMatches(arcade);
  await ada.sees(AT_BOARD);
  await playOut(players, match, "bob");
  await ada.sees("Won by bob");
  expect(await standings(arcade)).toEqual([
    ["bob", 1],
    ["ada", 0],
  ]);
  expect((await matches(arcade))[0].replay).toEqual(expect.any(Number));
  await ada.press(KEYS.escape);
  await ada.sees("PAUSED");
  await ada.press("p");
  await ada.sees("clear a digit");
  await bob.sees("Won by bob");
});

test("keys that were meant for the last screen make no move", async () => {
  const arcade = await setUp("--game connect4", ["ada", "bob"]);
  const players = await comeIn(arcade, ["ada", "bob"]);
  const mash = async () => {
    for (const player of Object.values(players)) await player.press("7");
    await clock.advance(100);
  };
  await mash();
  await must(arcade, "event start cup");
  for (let presses = 0; presses < 10; presses++) await mash();
  const [first, second] = (await matches(arcade))[0].players;
  expect(players[first].text).toContain("cup · Your move");
  await clock.advance(700);
  await players[first].press("1");
  await players[second].sees("Your move");
});

test("who does not come forfeits after the grace, and two who do not come get nothing", async () => {
  const arcade = await setUp("--game connect4 --rounds 1 --grace 30", ["ada", "bob", "cy", "di"]);
  const { ada } = await comeIn(arcade, ["ada"]);
  await must(arcade, "event start cup");
  await ada.choose("★ cup");
  await ada.sees("begins when all are here");
  await clock.advance(25_000);
  expect((await matches(arcade)).map(({ points }) => points)).toEqual([null, null]);
  await clock.advance(6000);
  expect(await standings(arcade)).toEqual([["ada", 1], ...Array(3).fill([expect.any(String), 0])]);
  expect(await statusOf(arcade)).toBe("over");
});

test("a phone that dies loses after the grace, but not while the event is paused", async () => {
  const arcade = await setUp("--game connect4 --grace 20", ["ada", "bob"]);
  const { ada, bob } = await comeIn(arcade, ["ada", "bob"]);
  await must(arcade, "event start cup");
  await bob.sees(AT_BOARD);
  await must(arcade, "event pause cup");
  bob.hangUp();
  await clock.advance(25_000);
  const frames = vi.spyOn(Painter.prototype, "paint");
  onTestFinished(() => frames.mockRestore());
  await clock.advance(25_000);
  // A clock that stands must not wake the screen every few milliseconds.
  expect(frames.mock.calls.length).toBeLessThan(500);
  expect((await matches(arcade))[0].points).toBeNull();
  await must(arcade, "event resume cup");
  await clock.advance(22_000);
  await ada.sees("You win: bob left");
  await clock.until(async () => (await statusOf(arcade)) === "over");
});

test("a latecomer, a leaver and a crash need nothing of the host", async () => {
  let arcade = await setUp("--game connect4 --rounds 2 --break 5", ["ada", "bob", "cy", "di"]);
  let players = await comeIn(arcade, ["ada", "bob", "cy", "di"]);
  await must(arcade, "event start cup");
  const [first, second] = await openMatches(arcade);
  await playOut(players, first);
  await arcade.run("event join cup", { name: "eve" });
  await arcade.run("event leave cup", { name: first.players[1] });
  arcade.crash();
  clock.set(Date.now() + 3_600_000);
  arcade = await open({ beside: arcade });
  players = await comeIn(arcade, ["ada", "bob", "cy", "di", "eve"]);
  await playOut(players, second);
  await clock.advance(6000);
  const last = await openMatches(arcade);
  expect(last.flatMap((match) => match.players).sort()).toEqual([first.players[0], ...second.players, "eve"].sort());
  for (const match of last) await playOut(players, match);
  await clock.until(async () => (await statusOf(arcade)) === "over");
  expect((await standings(arcade)).map(([, points]) => points)).toEqual([2, 1, 1, 0, 0]);
});

test("a reload at the event's address comes back to the board, once", async () => {
  const arcade = await setUp("--game connect4", ["ada"]);
  const page = arcade.web("event?room=cup", { name: "bob" });
  await page.choose("Join");
  await page.sees("Your name");
  await page.press(KEYS.enter);
  const { ada } = await comeIn(arcade, ["ada"]);
  await must(arcade, "event start cup");
  await page.sees(AT_BOARD);
  expect(page.address).toBe("event?room=cup");
  page.hangUp();
  const bob = arcade.web(page.address, { name: "bob" });
  await playOut({ ada, bob }, (await matches(arcade))[0], "ada");
  await bob.sees("Won by ada");
  await bob.press(KEYS.escape);
  await bob.sees("High scores");
});

test("the solver refuses a player during their own match, and nobody else", async () => {
  const arcade = await setUp("--game connect4", ["ada", "bob"]);
  const { ada } = await comeIn(arcade, ["ada", "bob"]);
  await must(arcade, "event start cup");
  await ada.sees(AT_BOARD);
  expect(ada.text).not.toContain("hint");
  const solve = (name) => arcade.run("connect4 solve", { name, input: "121212\n" });
  expect(await solve("ada")).toMatchObject({ status: 1, stdout: "", stderr: expect.stringContaining("no help") });
  expect(await solve("cy")).toMatchObject({ status: 0, stdout: "121212 18\n" });
});

test("a result that the host sets ends the board, and a correction changes who plays the final", async () => {
  const arcade = await setUp("--game connect4 --format knockout", ["ada", "bob", "cy", "di"]);
  const { ada } = await comeIn(arcade, ["ada", "di"]);
  await must(arcade, "event start cup");
  await ada.sees(AT_BOARD);
  const semis = await matches(arcade);
  const give = (match, winners) =>
    must(
      arcade,
      `event result cup ${match.id} ${match.players.map((name) => Number(winners.includes(name))).join(" ")}`,
    );
  expect((await host(arcade, "event next cup")).error).toMatch(/4 open matches/);
  for (const match of semis) await give(match, ["ada", "bob"]);
  await ada.sees("Final in");
  await must(arcade, "event next cup");
  const finalists = async () => (await matches(arcade)).at(-1).players.sort();
  expect(await finalists()).toEqual(["ada", "bob"]);
  for (const match of semis) await give(match, ["ada", "cy"]);
  expect(await finalists()).toEqual(["ada", "cy"]);
});

test("a ban takes a player out, and their opponent wins", async () => {
  const arcade = await setUp("--game connect4", ["ada", "bob"]);
  const { bob } = await comeIn(arcade, ["ada", "bob"]);
  await must(arcade, "event start cup");
  await bob.sees(AT_BOARD);
  await must(arcade, "ban ada");
  await bob.sees("cup · Stopped; see the standings.");
  await bob.sees("Won by bob");
});

test("in a contest all get the same games, the best counts, practice does not, and time cuts a game off", async () => {
  const arcade = await setUp("--game digits --minutes 1", ["ada", "bob"]);
  const { ada, bob } = await comeIn(arcade, ["ada", "bob"]);
  await must(arcade, "event start cup");
  const mash = async (player, seconds) => {
    for (let second = 0; second < seconds; second++) {
      await clock.advance(1000);
      await player.press(..."0123456789");
    }
  };
  await ada.choose("Play");
  await mash(ada, 4);
  await ada.sees("GAME OVER");
  const early = await arcade.run(`replay export ${(await matches(arcade))[0].replay}`, { name: "bob" });
  expect([early.stdout, early.stderr.trim()]).toEqual(["", 'That game can be watched once "cup" is over.']);
  const practice = arcade.ssh("digits", { name: "cy" });
  await mash(practice, 2);
  await practice.exit();
  await clock.until(() => /0:0[56] left/.test(bob.text));
  await bob.choose("Play");
  await mash(bob, 2);
  await bob.sees("Won by");
  const games = await matches(arcade);
  expect(games.map(({ players }) => players)).toEqual([["ada"], ["bob"]]);
  expect(games[1].points[0]).toBeGreaterThan(0);
  expect(await standings(arcade)).toEqual(games.map(({ players, points }) => [players[0], points[0]]));
  const seeds = [];
  for (const { replay } of games) seeds.push(JSON.parse((await arcade.run(`replay export ${replay}`)).stdout).seed);
  expect(seeds).toEqual([expect.any(Number), seeds[0]]);
});

test("heats lead to one final, across nodes, and one that a crash cuts off is played again", async () => {
  const names = [..."abcdefghi"].map((letter) => `racer-${letter}`);
  const first = await setUp("--game snake-arena --seconds 2 --break 1 --grace 20", names);
  const early = await comeIn(first, names);
  await must(first, "event start cup");
  await early[names[0]].sees("GET READY");
  for (const { text } of await early[names[0]].atSizes()) expect(text).toMatch(/cup · Heat \d/);
  first.crash();
  const arcade = await open({ beside: first });
  const other = await open({ beside: first });
  const players = { ...(await comeIn(arcade, names.slice(0, 5))), ...(await comeIn(other, names.slice(5))) };
  for (let waits = 0; waits < 20 && (await statusOf(arcade)) !== "over"; waits++) await clock.advance(3000);
  const heats = await matches(arcade);
  expect(heats.map(({ round }) => round)).toEqual([1, 1, 2]);
  expect(heats[2].players).toHaveLength(8);
  expect(heats.map(({ replay }) => replay)).toEqual(Array(3).fill(expect.any(Number)));
  await players[heats[2].players[0]].sees("Won by");
});

test("an early end stops a heat that is being played, on both nodes", async () => {
  const arcade = await setUp("--game snake-arena --seconds 120", ["ada", "bob"]);
  const players = { ...(await comeIn(arcade, ["ada"])), ...(await comeIn(await open({ beside: arcade }), ["bob"])) };
  await must(arcade, "event start cup");
  for (const player of Object.values(players)) await player.sees("cup · Final");
  await must(arcade, "event end cup");
  await clock.advance(5000);
  for (const { text } of Object.values(players)) expect(text).toMatch(/Snake arena · Over|This heat was stopped/);
});

test("a name that looks like a formula stays text in CSV", async () => {
  const arcade = await setUp("--game connect4", ["=1+1", "bob"]);
  const { stdout } = await arcade.run("event standings cup --csv");
  expect(stdout).toMatch(/^\ufeffrank,name,points,played.*\r\n1,'=1\+1,0,0/);
});

test.each([
  ["create x --game chess", /No event can be held in "chess"/],
  ["create x --game digits --format swiss", /Digits cannot be played as swiss/],
  ["create x --game connect4 --format heats", /cannot be played as heats/],
  ["create x --game connect4 --level 3", /unknown option '--level'.*--clock/],
  ["create x --game connect4 --clock soon", /--clock/],
  ["create x --game connect4 --minutes 5", /Only scores takes --minutes/],
  ["create x --game snake --level nowhere", /nowhere/],
  ["create CUP --game digits", /already an event/],
  ["start cup", /at least 2 entrants/],
  ["resume cup", /has not been started/],
  ["result cup 9 1 0", /no match 9/],
  ["start none", /no event named "none"/],
])("event %s is refused in one sentence", async (line, cause) => {
  const { status, error } = await host(await setUp("--game connect4", ["ada"]), `event ${line}`);
  expect(status).not.toBe(0);
  expect(error).toMatch(cause);
  expect(error).not.toContain("\n");
});

test("a second event's call covers the first, and who has played ranks above who has not", async () => {
  const arcade = await setUp("--game connect4", ["ada", "bob"]);
  await must(arcade, "event create race --game digits");
  for (const name of ["bob", "ada"]) await arcade.run("event join race", { name });
  const players = await comeIn(arcade, ["ada", "bob"]);
  await must(arcade, "event start cup");
  await playOut(players, (await openMatches(arcade))[0]);
  await must(arcade, "event start race");
  await clock.advance(8000);
  expect(players.ada.text).toContain("RACE");
  await players.ada.choose("Play");
  await players.ada.sees("Play again");
  expect(await arcade.json("event standings race")).toMatchObject([{ name: "ada", rank: 1 }, { rank: 2 }]);
});

test("closing a game pauses its event, which goes on only once the game is open", async () => {
  const arcade = await setUp("--game connect4 --rounds 2 --break 1", ["ada", "bob", "cy"]);
  await must(arcade, "event create race --game digits");
  for (const name of ["cup", "race"]) await must(arcade, `event start ${name}`);
  await must(arcade, "set games digits");
  expect((await arcade.json("event list")).map(({ status }) => status)).toEqual(["paused", "running"]);
  const players = await comeIn(arcade, ["ada", "bob", "cy"]);
  for (const player of Object.values(players)) expect(player.text).not.toMatch(AT_BOARD);
  expect((await host(arcade, "event resume cup")).error).toMatch(/^Connect 4 is closed/);
  await must(arcade, "set games all");
  await must(arcade, "event resume cup");
  await players[(await openMatches(arcade))[0].players[0]].sees(AT_BOARD);
});

test("the host at the console is not an online player", async () => {
  const arcade = await open();
  const desk = arcade.local(["admin", "console"], { name: "teacher" });
  await desk.choose("Here now");
  await comeIn(arcade, ["ada"]);
  await desk.sees("ada");
  expect((await listPlayers(arcade.services.store, true)).map(({ name }) => name)).toEqual(["ada"]);
});

test("on a second device, the player's running match is above the events", async () => {
  const arcade = await setUp("--game digits", []);
  const [phone, bob] = ["ada", "bob"].map((name) => arcade.ssh("connect4", { name }));
  for (const player of [phone, bob]) await player.choose("Quick match");
  await phone.sees(AT_BOARD);
  const laptop = arcade.ssh(undefined, { name: "ada" });
  await laptop.sees("★ cup");
  expect(laptop.text).toContain("▸ Your match");
});
