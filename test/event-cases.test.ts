// What else happens during an event: other games, second terminals, changes of identity, and the host's tools.

import { expect, test, vi } from "vitest";
import { Failure } from "../src/base/failure.ts";
import { copyArcade } from "../src/db/copy.ts";
import { createLinkCode, redeemLinkCode } from "../src/features/accounts/store/device-links.ts";
import { findPlayer } from "../src/features/accounts/store/player-directory.ts";
import { setHidden } from "../src/features/moderation/store/hidden-players.ts";
import { entryOf } from "../src/features/plugins/entry.ts";
import { GameFault } from "../src/runtime/definition.ts";
import { guardedDefinition } from "../src/runtime/guard.ts";
import { watchScreen } from "./support/big-screen.ts";
import { admin, KEYS, useArcade } from "./support/kit.ts";
import { outside } from "./support/outside.ts";
import { COMMON, tapper } from "./support/small-games.ts";
import { useStores } from "./support/stores.ts";

const openStore = useStores({ quick: true });
const { open, restart, clock } = useArcade();
const AT_BOARD = /Your move| to move/;

/** The first move wins. */
const dash = {
  ...COMMON,
  kind: "turn-based",
  id: "dash",
  title: "Dash",
  start: () => ({ steps: 0 }),
  turn: (state) => state.steps % 2,
  move: (state) => void state.steps++,
  result: (state) => (state.steps > 0 ? { winner: 0, reason: "one step" } : undefined),
  draw: (canvas) => canvas.centre(1, "Dash!"),
};
const hosting = (game) => ({ games: [outside(game)] });

async function host(arcade, line) {
  expect(await arcade.run(["admin", ...line.split(" ")])).toMatchObject({ status: 0, stderr: "" });
}

async function begin(options, names, arcadeOptions, terminal) {
  const arcade = await open(arcadeOptions);
  await host(arcade, `event create cup ${options}`);
  const players = {};
  for (const name of names) {
    await arcade.run("event join cup", { name });
    players[name] = arcade.ssh("event open cup", { name, ...terminal });
  }
  await clock.advance(1000);
  await host(arcade, "event start cup");
  return { arcade, players };
}

const matches = (arcade) => arcade.json("event matches cup");
const standings = async (arcade) =>
  (await arcade.json("event standings cup")).map(({ name, points }) => `${name} ${points}`);
const isOver = async (arcade) => (await arcade.json("event list"))[0].status === "over";

async function dashToEnd(arcade, players) {
  for (let seconds = 0; seconds < 100 && !(await isOver(arcade)); seconds++) {
    await clock.advance(1000);
    for (const player of Object.values(players)) if (player.text.includes("Your move")) await player.press(KEYS.enter);
  }
}

async function link(arcade, from, to) {
  const { store } = arcade;
  const code = await createLinkCode(store, (await findPlayer(store, to)).id);
  await redeemLinkCode(store, code, await findPlayer(store, from), { kind: "key", value: from });
}

test("a knock-out in an outside game goes through a drop-out and deciders, on a phone", async () => {
  const phone = { width: 40, height: 20 };
  const { arcade, players } = await begin(
    "--game dash --format knockout --break 1",
    ["ada", "bob", "cy", "di"],
    hosting(dash),
    phone,
  );
  await host(arcade, "event drop cup di");
  await dashToEnd(arcade, players);
  const games = (await matches(arcade)).map(
    ({ round, players: [first, second], points }) => `${round} ${first} ${second} ${points}`,
  );
  expect(games).toEqual([
    ...["1 ada di 1,0", "1 di ada 0,1", "1 bob cy 1,0", "1 cy bob 1,0", "1 cy bob 1,0"],
    ...["2 ada cy 1,0", "2 cy ada 1,0", "2 cy ada 1,0"],
  ]);
  await players.bob.sees(/Won by cy.*1 {2}cy/s);
  expect((await arcade.run("dash history", { name: "cy" })).stdout).toContain("You win: one step.");
});

test("a contest for scores is paused when the arcade lacks its plugin's version, and takes no score by the new rules", async () => {
  const { arcade } = await begin("--game tapper", [], hosting(tapper));
  await arcade.close();
  // As for an event of release 0.2.0, which stored no files.
  const revise = ({ version }) => Promise.reject(new GameFault(`That needs version ${version}.`));
  const games = [entryOf({ ...guardedDefinition({ ...tapper, version: 2 }), revise }, "")];
  const changed = await open({ beside: arcade, games });
  expect(changed.warnings).toEqual(['The event "cup" cannot be played, so it is paused. That needs version 1.']);
  await host(changed, "event resume cup");
  await changed.run("event join cup", { name: "ada" });
  const ada = changed.ssh("event open cup", { name: "ada" });
  await ada.choose("Play");
  await ada.sees("needs version 1");
});

test("the clock of a contest for scores stops while its plugin is missing", async () => {
  const { arcade } = await begin("--game tapper", [], hosting(tapper));
  await arcade.close();
  const without = await open({ beside: arcade });
  expect(without.warnings[0]).toContain("with --plugin and its file, and resume it.");
  expect(await without.json("event list")).toMatchObject([{ status: "paused" }]);
});

test("a round robin goes on past a drop-out and a rename, and is copied whole", async () => {
  const { arcade, players } = await begin(
    "--game dash --format round-robin --break 1",
    ["ada", "bob", "cy", "di"],
    hosting(dash),
  );
  await host(arcade, "event drop cup di");
  await host(arcade, "rename ada adele");
  await dashToEnd(arcade, players);
  await players.bob.sees(/Won by.*adele/s);
  const games = await matches(arcade);
  expect(new Set(games.map((game) => String(game.players.toSorted()))).size).toBe(6);
  expect(games.map(({ points }) => points[0] + points[1])).toEqual(Array(6).fill(1));
  expect((await standings(arcade)).at(-1)).toBe("di 0");
  const copy = await openStore();
  await copyArcade(arcade.store, copy);
  const moved = await open({ beside: { store: copy } });
  expect([await matches(moved), await standings(moved)]).toEqual([games, await standings(arcade)]);
});

test("a server without the event's game says so to those who wait", async () => {
  const { arcade } = await begin("--game dash", ["ada", "bob"], hosting(dash));
  await arcade.close();
  await (await open({ beside: arcade })).ssh("event open cup", { name: "ada" }).sees("--plugin");
});

test("every terminal of a player is taken to the board, so none has hints or a computer to copy from", async () => {
  const arcade = await open();
  await host(arcade, "event create cup --game connect4");
  for (const name of ["ada", "bob"]) await arcade.run("event join cup", { name });
  const [ada, second] = ["ada", "ada", "bob"].map((name) => arcade.ssh(undefined, { name }));
  const practice = arcade.ssh("connect4 computer --level easy", { name: "ada" });
  await practice.sees("hint");
  await clock.advance(1000);
  await host(arcade, "event start cup");
  for (const terminal of [ada, second, practice]) await terminal.sees(/bob.*Esc resign/s);
  expect(practice.text).not.toContain("hint");
  await arcade.ssh("connect4 computer --level perfect", { name: "ada" }).sees(/bob.*Esc resign/s);
});

test("a drawing is as it was after a call to the board", async () => {
  const arcade = await open();
  await host(arcade, "event create cup --game connect4");
  for (const name of ["ada", "bob"]) await arcade.run("event join cup", { name });
  const ada = arcade.ssh("paint", { name: "ada" });
  arcade.ssh(undefined, { name: "bob" });
  await ada.sees("Menu");
  ada.send("\tmasterpiece");
  await clock.advance(1000);
  await host(arcade, "event start cup");
  await ada.sees(AT_BOARD);
  await host(arcade, "event end cup");
  await ada.sees("All the standings");
  await ada.press(KEYS.escape);
  await ada.sees("masterpiece");
});

test("two linked players have one entry, and it is the one that is still in", async () => {
  const arcade = await open();
  await host(arcade, "event create cup --game connect4 --rounds 2");
  for (const name of ["ada", "phone", "cy", "di"]) await arcade.run("event join cup", { name });
  await host(arcade, "event start cup");
  await host(arcade, "event drop cup ada");
  await link(arcade, "phone", "ada");
  expect((await arcade.json("event list"))[0].entrants).toBe(3);
  expect((await arcade.run("event leave cup", { name: "phone" })).status).toBe(0);
  expect((await arcade.json("event list"))[0].entrants).toBe(2);
});

test.each([
  ["snake", KEYS.up],
  ["snake --level classic", KEYS.right],
  ["coinfall", KEYS.right],
  ["tapper", KEYS.enter],
])("a contest in %s counts a game, whose replay outlasts its score", async (game, key) => {
  const { arcade, players } = await begin(
    `--game ${game} --minutes 0.15`,
    ["ada"],
    game === "tapper" ? hosting(tapper) : {},
  );
  await players.ada.choose("Play");
  await clock.advance(1000);
  await players.ada.press(key);
  await clock.advance(8000);
  await clock.advance(3000);
  expect(await isOver(arcade)).toBe(true);
  const [{ points, replay }] = await matches(arcade);
  expect(await arcade.json("scores")).toMatchObject([{ score: points[0], replay, setting: "event cup" }]);
  await host(arcade, `remove-score ${replay}`);
  expect(await standings(arcade)).toEqual(["ada 0"]);
  expect((await arcade.run(`replay export ${replay}`)).status).toBe(0);
});

test("a hidden name leaves an event's standings though the first read of them fails", async () => {
  const arcade = await open();
  const { events } = arcade.services;
  await admin(arcade, "event", "create", "cup", "--game", "connect4");
  await arcade.run("event join cup", { name: "vandal" });
  await events.start();
  const names = () => events.current.flatMap(({ entrants }) => entrants.map(({ name }) => name));
  await clock.until(() => names().includes("vandal"));
  await clock.advance(1000);
  const { id } = await findPlayer(arcade.store, "vandal");
  const read = vi.spyOn(arcade.store, "read").mockRejectedValue(new Failure("The database is away."));
  await setHidden(arcade.store, [], id, true);
  await clock.advance(500);
  read.mockRestore();
  await clock.advance(2000);
  await clock.until(() => names().includes(`(hidden ${id})`));
});

test("in a knock-out the board names its game and what a decider needs, and the players are told who is out", async () => {
  const { arcade, players } = await begin("--game dash --format knockout", ["ada", "bob", "cy", "di"], hosting(dash));
  const { ada, di } = players;
  const screen = watchScreen(arcade, clock);
  for (const [mover, occasion] of [
    [ada, "cup · Game 1"],
    [di, "cup · Game 2"],
    [di, "cup · Decider: di must win"],
  ]) {
    await mover.sees(`${occasion} · Your move`);
    if (occasion.includes("Decider")) await screen.shows("boards", "di v ada Decider");
    await clock.advance(700);
    await mover.press(KEYS.enter);
  }
  await di.sees("You are through to the next round.");
  await ada.sees(/You are out\..*ada +out/s);
  expect(ada.text).not.toContain("Leave the event");
  screen.close();
  await dashToEnd(arcade, players);
  await ada.sees(/Won by.*and 1 more/s);
  expect(ada.text).not.toContain("point");
});

test("a solo game waits under a call to the board, and goes on afterwards", async () => {
  const arcade = await open();
  await host(arcade, "event create cup --game connect4");
  for (const name of ["ada", "bob"]) await arcade.run("event join cup", { name });
  arcade.ssh(undefined, { name: "bob" });
  const ada = arcade.ssh("snake --board B1x30|S1E29", { name: "ada" });
  await ada.sees(/Score [1-9]/);
  await host(arcade, "event start cup");
  await ada.sees(AT_BOARD);
  await clock.advance(30_000);
  await host(arcade, "event result cup 1 1 0");
  await ada.sees("Won by");
  await ada.press(KEYS.escape);
  await ada.sees("PAUSED");
  await ada.press("p");
  await ada.sees("YOU WIN");
});

test("a stop that waits lets a heat end, on its node and on another, and its result counts", async () => {
  const arcade = await open({ drain: 600 });
  const other = await open({ beside: arcade, drain: 600 });
  await host(arcade, "event create cup --game snake-arena --seconds 10");
  const players = [];
  for (const [name, node] of Object.entries({ ada: arcade, bob: other })) {
    await arcade.run("event join cup", { name });
    players.push(node.ssh("event open cup", { name }));
  }
  await clock.advance(1000);
  await host(arcade, "event start cup");
  for (const player of players) await player.sees("cup · Final");
  await clock.advance(4000);
  let drained = 0;
  for (const { services } of [arcade, other]) {
    void services.shutdown.drain(new AbortController().signal).then(() => drained++);
  }
  await clock.advance(3000);
  expect(drained).toBe(0);
  await clock.advance(4000);
  await players[0].sees(/Round over.*You came #[12] /s);
  expect(players[0].text.match(/│.*│/g).join()).not.toContain("(bot)");
  await clock.until(() => drained === 2);
  expect(await arcade.json(["admin", "matches"])).toMatchObject([{ ending: "time" }]);
  const restarted = await restart(arcade);
  await clock.until(() => isOver(restarted));
  expect(await matches(restarted)).toMatchObject([{ replay: expect.any(Number) }]);
});
