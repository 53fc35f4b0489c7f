// The big screen's feed and the pages of events, as a room and a host meet them.

import { Hono } from "hono";
import { expect, test, vi } from "vitest";
import battleship from "../examples/battleship.mjs";
import { GAMES } from "../src/app/games.ts";
import { createPages } from "../src/app/server/pages.ts";
import { signIn } from "../src/features/accounts/store/players.ts";
import { podium } from "../src/features/big-screen/event-scenes.ts";
import { Feed } from "../src/features/big-screen/feed.ts";
import { addEntrants } from "../src/features/events/store/entrants.ts";
import { changeSettings } from "../src/features/hosting/store/settings.ts";
import { SoloMatches } from "../src/features/solo/solo-matches.ts";
import { qrCodeSvg } from "../src/formats/qr-code.ts";
import { watchScreen } from "./support/big-screen.ts";
import { useArcade } from "./support/kit.ts";
import { outside } from "./support/outside.ts";

const { open, clock } = useArcade();

async function host(arcade, line) {
  const tty = arcade.local(["admin", ...line.split(" ")], { interactive: false });
  expect({ status: await tty.exit(), errors: tty.errors }).toEqual({ status: 0, errors: "" });
}

async function setUp(options, names, serving = {}) {
  const arcade = await open(serving);
  await host(arcade, `event create cup ${options}`);
  const people = [];
  for (const name of names) people.push(await signIn(arcade.store, { kind: "key", value: name }, name));
  await addEntrants(arcade.store, "cup", people);
  return arcade;
}

/** Gives each open game of the round to the player whose name comes first. */
async function decideRound(arcade) {
  for (const { id, players, points } of await arcade.json("event matches cup"))
    if (!points) await host(arcade, `event result cup ${id} ${players[0] < players[1] ? "1 0" : "0 1"}`);
}

function pagesOf(arcade) {
  const site = new Hono().use((context, next) => {
    context.set("address", "192.0.2.1");
    return next();
  });
  site.route("/", createPages(arcade.sessions, { isOpen: () => true, isDatabaseWorking: () => true }));
  return (path) => site.request(path);
}

const wordsIn = ({ runs }) => runs.map((run) => run[3]).join(" ");

test("the screen follows a match from the waiting room to the podium, and names stay text", async () => {
  const arcade = await setUp("--game connect4", ["ada"]);
  const screen = watchScreen(arcade, clock);
  await screen.shows("waiting", "1 player is in");
  expect(screen.parts.join).toContain(qrCodeSvg("http://arcade.test/event?room=cup").source);
  await arcade.run("event join cup", { name: "<b>bob" });
  await screen.shows("waiting", "&#60;b&#62;bob ada");
  const players = Object.fromEntries(["ada", "<b>bob"].map((name) => [name, arcade.ssh(undefined, { name })]));
  await clock.advance(1000);
  await host(arcade, "event start cup");
  await screen.shows("pairings", "ada");
  await screen.shows("boards", "ada");
  expect(screen.parts.stage.match(/<circle r="1" fill="#[\da-f]{6}"/g)).toHaveLength(2);
  const empty = screen.parts.picture0;
  const [{ players: order }] = await arcade.json("event matches cup");
  for (const [index, column] of [..."1212121"].entries()) {
    await players[order[index % 2]].sees("Your move");
    await players[order[index % 2]].press(column);
  }
  await clock.until(() => wordsIn(screen.parts.picture0).includes("wins: four in a row"));
  expect(wordsIn(empty)).not.toContain("wins");
  expect(screen.parts.scene).toBe("boards");
  await screen.shows("podium");
  expect(screen.parts.stage).toMatch(order[0] === "ada" ? /bob.*step 1.*ada/s : /ada.*step 1.*bob/s);
  expect(screen.parts.stage).not.toContain("<b>bob");
  expect(screen.parts.join).toContain(qrCodeSvg("http://arcade.test/").source);
  const [{ replay }] = await arcade.json("event matches cup");
  expect(await (await pagesOf(arcade)("/events/cup")).text()).toContain(`href="../connect4?replay=${replay}"`);
  screen.close();
});

test("a break pages through all the standings and counts down, and a pause says so", async () => {
  const names = Array.from({ length: 22 }, (_, index) => `player${index + 10}`);
  const arcade = await setUp("--game connect4 --format round-robin --break 30", names);
  const screen = watchScreen(arcade, clock);
  await host(arcade, "event start cup");
  await decideRound(arcade);
  const pages = (await screen.shows("standings", "1 / 2")) + (await screen.shows("standings", "2 / 2"));
  expect(pages.match(/player\d+/g).sort()).toEqual(names);
  await host(arcade, "event pause cup");
  await screen.shows("paused");
  await host(arcade, "event resume cup");
  await screen.shows("countdown", "Round 2 of 21 3");
  await screen.shows("pairings");
  screen.close();
});

test("a knock-out's winners move along the bracket before their next tie is paired", async () => {
  const arcade = await setUp("--game connect4 --format knockout", ["ada", "bob", "cy"]);
  const screen = watchScreen(arcade, clock);
  await host(arcade, "event start cup");
  await screen.shows("bracket", "Semi-finals ada bye bob cy Final ada &nbsp;");
  await decideRound(arcade);
  await screen.shows("bracket", "Semi-finals ada bye bob 2 cy 0 Final ada bob");
  screen.close();
});

test.each([
  ["snake-arena", "ARENA", 24],
  ["battleship", "Placing", 12],
])("an event in %s has live boards, cropped to the game's own picture", async (game, heading, rows) => {
  const games = [...GAMES, outside(battleship)];
  const arcade = await setUp(`--game ${game}`, ["ada", "bob"], { games });
  const screen = watchScreen(arcade, clock);
  for (const name of ["ada", "bob"]) arcade.ssh(undefined, { name });
  await clock.advance(1000);
  await host(arcade, "event start cup");
  await clock.advance(1500);
  await screen.shows("boards");
  expect(wordsIn(screen.parts.picture0)).toContain(heading);
  expect(screen.parts.picture0.height).toBeLessThanOrEqual(rows);
  screen.close();
});

test("with no event, the arena, the canvas and today's best take turns, without a game that is closed", async () => {
  const arcade = await open();
  await arcade.run("place put 3 4 Z");
  const ada = arcade.ssh("snake --board B1x2|S1E1", { name: "ada" });
  await ada.sees("YOU WIN");
  await changeSettings(arcade.store, { title: "Fair" });
  const screen = watchScreen(arcade, clock);
  await screen.shows("showcase", "Snake arena");
  expect(wordsIn(screen.parts.picture0)).toContain("(bot)");
  expect(screen.text("head")).toContain("Fair");
  await screen.shows("showcase", "The canvas");
  expect(wordsIn(screen.parts.picture0)).toContain("Z");
  await screen.shows("best", "ada");
  await changeSettings(arcade.store, { games: "digits" });
  await screen.shows("welcome");
  screen.close();
});

test("the join code is shown only if the host wants it", async () => {
  for (const showJoinCode of [false, true]) {
    const screen = watchScreen(await open({ games: [], joinCode: "otter", showJoinCode }), clock);
    await screen.shows("welcome");
    expect(JSON.stringify(screen.parts).includes("otter")).toBe(showJoinCode);
    expect(screen.parts.join).toContain(qrCodeSvg(`http://arcade.test/${showJoinCode ? "?code=otter" : ""}`).source);
    screen.close();
  }
});

test("frames are made once for all pages, skipped for a slow one, and not made for none", async () => {
  const snake = GAMES.find(({ id }) => id === "snake");
  const opened = vi.fn(snake.showcase.open);
  const arcade = await open({ games: [{ ...snake, showcase: { ...snake.showcase, open: opened } }] });
  const feed = new Feed(arcade.services, arcade.games);
  await clock.advance(500);
  expect(opened).not.toHaveBeenCalled();
  const screen = watchScreen(arcade, clock, feed);
  const leaving = new AbortController();
  const slow = feed.open(leaving.signal);
  await slow.next();
  await clock.advance(5000);
  const { value } = await slow.next();
  expect(JSON.parse(value.slice("data: ".length)).picture0).toEqual(screen.parts.picture0);
  expect(opened).toHaveBeenCalledTimes(1);
  const showing = opened.mock.calls[0][2];
  screen.close();
  expect(showing.aborted).toBe(false);
  leaving.abort();
  await clock.advance(40_000);
  expect(showing.aborted).toBe(true);
  expect(opened).toHaveBeenCalledTimes(1);
});

test("an event's pages have its results, and no full names", async () => {
  const arcade = await setUp("--game connect4", ["=1+1", "<b>bob"]);
  await arcade.store.write((database) => database.updateTable("players").set({ full_name: "Ada Lovelace" }).execute());
  const get = pagesOf(arcade);
  const read = async (path) => (await get(path)).text();
  expect(await read("/events")).toContain('href="events/cup"');
  expect(await read("/events/CUP")).toContain('href="../event?room=cup">Join');
  await host(arcade, "event start cup");
  await decideRound(arcade);
  const [page, json, csv] = await Promise.all(["", ".json", ".csv"].map((end) => read(`/events/cup${end}`)));
  expect(page).toContain("Won by &#60;b&#62;bob");
  expect(JSON.parse(json)).toMatchObject({
    name: "cup",
    game: "connect4",
    format: "swiss",
    status: "over",
    standings: [
      { rank: 1, name: "<b>bob", points: 1 },
      { rank: 2, name: "=1+1", points: 0 },
    ],
    matches: await arcade.json("event matches cup"),
  });
  expect(csv).toContain("2,'=1+1,0,1");
  expect(page + json + csv).not.toContain("Lovelace");
  expect((await get("/events/mug.json")).status).toBe(404);
});

test("nobody can watch a contest's games while it runs; the room sees their scores, and afterwards the best", async () => {
  const arcade = await setUp("--game digits --minutes 1", ["ada", "bob"]);
  const screen = watchScreen(arcade, clock);
  await host(arcade, "event start cup");
  const ada = arcade.ssh("event open cup", { name: "ada" });
  const cy = arcade.ssh(undefined, { name: "cy" });
  await ada.choose("Play");
  const game = await clock.until(() => arcade.services.shared(SoloMatches).playing()[0]);
  await ada.press("p");
  await screen.shows("scores", "ada 0");
  await cy.choose("Online");
  await cy.sees("ada");
  expect(cy.text).not.toContain("Watch ada");
  await arcade.web(`digits?room=${game.code}&watch`, { name: "dee" }).sees("That game is over.");
  await ada.press("p");
  while (game.score === 0) {
    await clock.advance(1000);
    await ada.press(`${game.match.state.line[0] ?? ""}`);
  }
  await ada.press("p");
  await screen.shows("scores", `ada ${game.score}`);
  expect(screen.parts.picture0).toBeUndefined();
  await screen.shows("podium");
  await screen.shows("boards", `The best games ada ${game.score}`);
  expect(wordsIn(screen.parts.picture0)).toContain("DIGITS");
  screen.close();
});

test("the standings show the tie-break that parts equal points", async () => {
  const arcade = await setUp("--game connect4 --rounds 3", ["ada", "bob", "cy", "di"]);
  const screen = watchScreen(arcade, clock);
  await host(arcade, "event start cup");
  await decideRound(arcade);
  expect(await screen.shows("standings", "Points and tie-break")).toMatch(/1 ada 1 0 .*3 di 0 1/);
  screen.close();
});

test("the scores' page and its JSON keep to the period that is asked for", async () => {
  const arcade = await open();
  await arcade.ssh("snake --board B1x2|S1E1", { name: "ada" }).sees("YOU WIN");
  clock.set(Date.now() + 24 * 60 * 60_000);
  await arcade.ssh("snake --board B1x2|S1E1", { name: "bob" }).sees("YOU WIN");
  const get = pagesOf(arcade);
  for (const path of ["/scores", "/scores.json"]) {
    const names = async (period) => [
      ...new Set((await (await get(`${path}?period=${period}`)).text()).match(/\b(ada|bob)\b/g)),
    ];
    expect([await names("today"), await names("week")]).toEqual([["bob"], ["ada", "bob"]]);
  }
});

test("the podium gives tie-breaks only where they decided a medal", () => {
  const shown = (...rows) => {
    const standings = rows.map(([points, tieBreak], index) => ({
      rank: index + 1,
      medal: index < 3 ? index + 1 : undefined,
      points,
      tieBreak,
      played: 3,
      entrant: { name: "x" },
    }));
    return podium({ event: { format: "swiss" }, standings }).body.source.match(/tie-break \d/g);
  };
  expect(shown([3, 4], [2, 6], [1, 5], [1, 3])).toEqual(["tie-break 6", "tie-break 4", "tie-break 5"]);
  expect(shown([3, 4], [2, 6], [1, 5], [0, 3], [0, 2])).toBeNull();
});
