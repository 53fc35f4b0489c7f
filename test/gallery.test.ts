// The gallery of handed-in games, as players, authors and moderators use it.

import { describe, expect, test } from "vitest";
import { packSource } from "../src/features/code/store/sources.ts";
import { handInGame, publishGame } from "../src/features/gallery/store/authoring.ts";
import { scoreTables } from "../src/features/scores/store/scores.ts";
import { openBrowser } from "./support/handed-in.ts";
import { admin, KEYS, useArcade } from "./support/kit.ts";
import { pagesOf } from "./support/pages.ts";

const { open, clock } = useArcade();

/** It counts its ticks, and Enter ends it. */
const timer = (id = "timer", word = "Ticks") => `export default {
  kind: "solo", id: "${id}", version: 1, title: "The ${id}", tagline: "Wait <b>for</b> it.",
  start: () => ({ ticks: 0, over: false }),
  key: (key) => (key === "enter" ? 1 : undefined),
  move(state) { state.over = true; },
  interval: () => 200,
  tick(state) { state.ticks++; },
  isOver: (state) => state.over,
  score: () => 5,
  draw: (canvas, state) => canvas.centre(7, "${word} " + state.ticks),
};`;

/** The higher bid wins. */
const bids = (top = 9) => `export default {
  kind: "general", id: "bids", version: 1, title: "Bids", tagline: "Bid.", seats: 2,
  start: () => ({ bids: [] }),
  turn: (state) => state.bids.length,
  legal: () => [1, 2, 3, ${top}],
  bot: () => 2,
  move(state, bid) { if (bid > ${top}) return false; state.bids.push(bid); },
  score: (state, seat) => state.bids[seat] ?? 0,
  result: (state) => (state.bids.length === 2 ? {} : undefined),
  draw: (canvas, state) => canvas.centre(1, state.bids.join(" ")),
};`;

const as = (arcade, name, line, input) => arcade.run(line, { name, input });
const listed = (arcade, name = "bob") => arcade.json("games list", { name });

async function publish(arcade, input, name = "ada") {
  const { id } = await arcade.json("games submit -", { name, input });
  expect(await as(arcade, name, `games publish ${id}`)).toMatchObject({ status: 0 });
}

async function play(arcade, name, id = "timer") {
  const tty = arcade.ssh(id, { name });
  await tty.sees("Ticks");
  await tty.press(KEYS.enter);
  await tty.sees("GAME OVER");
  tty.hangUp();
}

describe("the gallery", () => {
  test("is in the menu, plays a game by itself at every size, and counts plays but no previews", async () => {
    const arcade = await open();
    await publish(arcade, timer());
    await play(arcade, "cy");
    await play(arcade, "cy");
    const bob = arcade.ssh(undefined, { name: "bob" });
    await bob.choose("Players' games");
    await bob.sees("Ticks 3");
    for (const { text } of await bob.atSizes()) expect(text).toMatch(/The timer by ada.*Ticks \d.*2 plays · 0 likes/s);
    await bob.press(KEYS.enter);
    await bob.choose("Read the source");
    await bob.sees('kind: "solo"');
    expect(await listed(arcade)).toMatchObject([{ plays: 2 }]);
  });

  test("takes one like from a player, on any node, and none from a guest or for a draft", async () => {
    const arcade = await open();
    const other = await open({ beside: arcade });
    await publish(arcade, timer());
    await arcade.json("games submit -", { name: "ada", input: timer("draft") });
    const cy = arcade.web("browse", { name: "cy" });
    await cy.sees("0 likes");
    for (const node of [arcade, other, other]) await as(node, "bob", "games like timer");
    await cy.sees("1 like ");
    await cy.press("+");
    await cy.sees(/you ♥ 2/);
    await as(arcade, "bob", "games like timer --undo");
    expect((await arcade.run("games like timer", { guest: true })).stderr).toContain("cannot like");
    expect((await as(arcade, "ada", "games like draft")).stderr).toContain("once it is published");
    expect(await listed(other)).toMatchObject([{ id: "timer", likes: 1 }]);
    await admin(arcade, "erase", "cy", "--yes");
    expect(await listed(other)).toMatchObject([{ id: "timer", likes: 0 }]);
  });

  test("credits the original of a remix while that is public, and nobody for a starter that two have used", async () => {
    const arcade = await open();
    await publish(arcade, timer());
    const { stdout: remix } = await as(arcade, "bob", "games remix timer --id clock");
    await publish(arcade, remix, "bob");
    await publish(arcade, remix.replace(/.*\n/, "").replace("Ticks", "Tocks"), "bob");
    await publish(arcade, timer("twin"), "cy");
    expect((await listed(arcade)).map(({ id, remixOf }) => [id, remixOf]).sort()).toEqual([
      ["clock", "timer"],
      ["timer", null],
      ["twin", null],
    ]);
    const di = arcade.web("browse?room=clock", { name: "di" });
    await di.sees("A remix of The timer by ada");
    expect((await pagesOf(arcade).get("/games/timer")).text).toMatch(/Remixes.*games\/clock/s);
    expect((await as(arcade, "cy", "games remix timer --id clock")).stderr).toContain("is taken");
    expect((await as(arcade, "bob", "create-game timer")).stderr).toContain('a game of "ada"');
    await admin(arcade, "ban", "ada");
    await di.loses("by ada");
  });

  test("has pages with a preview and the source as text, and a download keeps its language", async () => {
    const arcade = await open();
    await publish(arcade, timer());
    await publish(arcade, `${timer("typed")}\nconst unused: number = 1;`);
    await as(arcade, "bob", "games like timer");
    const { get, request } = pagesOf(arcade);
    const order = async (query) =>
      [...(await get(`/games${query}`)).text.matchAll(/<h2>.*?The (\w+)/g)].map(([, id]) => id);
    expect([await order(""), await order("?sort=new"), await order("?search=typ+ADA")]).toEqual([
      ["timer", "typed"],
      ["typed", "timer"],
      ["typed"],
    ]);
    expect((await get("/games/timer")).text).not.toContain("<b>for");
    const recording = get("/games/timer/preview");
    await clock.settle();
    const film = JSON.parse((await recording).text);
    expect(new Set(film.map((picture) => JSON.stringify(picture))).size).toBeGreaterThan(5);
    const saved = async (path) => (await request(path)).headers.get("content-disposition");
    expect(await saved("/games/timer/remix")).toContain("timer-2.mjs");
    expect(await saved("/games/typed/source")).toContain("typed.ts");
    for (const path of ["/games?sort=x", "/games/timer/source?revision=x", "/games/timer/remix?id=A"])
      expect((await get(path)).status).toBe(400);
  });

  test("gives a draft's file to its author's browser, and to no other", async () => {
    const arcade = await open();
    const ada = openBrowser(arcade, "browse", { name: "ada" });
    await ada.choose("+ Hand in a game");
    await ada.upload("timer.mjs", timer());
    await ada.sees("timer · revision 1 · private");
    const { get } = pagesOf(arcade);
    expect((await get("/games/timer/source", "ada")).text).toBe(timer());
    expect((await get("/games/timer/source", "bob")).status).toBe(404);
    await ada.choose("Publish");
    await ada.sees("It is in the gallery");
    expect((await get("/games/timer/source", "bob")).text).toBe(timer());
  });

  test("tells a game's scores from those of a namesake", async () => {
    const arcade = await open();
    for (const [id, title] of Object.entries({ one: "snake", two: "Pong", three: "Pong" })) {
      await publish(arcade, timer(id).replace(`The ${id}`, title));
      await play(arcade, "bob", id);
    }
    const titles = (await as(arcade, "bob", "scores")).stdout.match(/.+(?=: classic)/g);
    expect(titles.sort()).toEqual(["Pong (three)", "Pong (two)", "snake (one)"]);
  });

  test("stays open while code is off, but offers no handing in", async () => {
    const arcade = await open();
    await publish(arcade, timer());
    const ada = arcade.ssh("games browse", { name: "ada" });
    await ada.sees("Hand in a game");
    await admin(arcade, "set", "code", "off");
    await ada.loses("Hand in a game");
    expect((await pagesOf(arcade).get("/games")).text).not.toContain("Hand in");
    await play(arcade, "bob");
  });

  test("closes and opens as one with the word games in that setting", async () => {
    const arcade = await open();
    await publish(arcade, timer());
    await admin(arcade, "set", "games", "snake");
    expect(await listed(arcade)).toEqual([]);
    expect((await pagesOf(arcade).get("/games/timer")).status).toBe(404);
    await admin(arcade, "set", "games", "snake,games");
    await play(arcade, "bob");
  });
});

test("forty games add one row to the menu, and nothing to the other lists", async () => {
  const arcade = await open();
  const { get } = pagesOf(arcade);
  const commands = ["--help", "help scores", "bot submit --help", "bot starter --game x", "ladder x", "scores x"];
  const lists = async () => [
    ...(await Promise.all(commands.map((line) => as(arcade, "bob", line)))),
    ...(await Promise.all(["/ladder", "/ratings", "/scores", "/none"].map((path) => get(path)))),
    await admin(arcade, "event", "create", "--help"),
  ];
  const before = await lists();
  await publish(arcade, bids());
  const { authorId, revision } = arcade.catalog.public.at(-1).handedIn;
  await admin(arcade, "grant", "ada");
  // Trying each in the sandbox would take some seconds.
  for (let count = 2; count <= 40; count++) {
    const id = `bids${count}`;
    const manifest = { ...revision.manifest, facts: { ...revision.manifest.facts, id } };
    const source = await packSource(bids().replace('"bids"', `"${id}"`));
    await handInGame(arcade.store, authorId, { source, language: "javascript", manifest });
    await publishGame(arcade.store, id, authorId);
  }
  expect(await listed(arcade)).toHaveLength(40);
  expect(await lists()).toEqual(before);
  const bob = arcade.ssh(undefined, { name: "bob" });
  await bob.sees(/Snake.*Paint.*Players' games +40.*Quit/s);
  expect((await get("/games")).text.match(/<section/g)).toHaveLength(24);
  expect((await get("/games?page=2")).text.match(/<section/g)).toHaveLength(16);

  const rows = Array.from({ length: 40 }, (_, index) => ({
    game: "bids",
    setting: `s${index}`,
    plays: 9,
    played_at: 1,
  }));
  rows.push({ game: "snake", setting: "classic", plays: 1, played_at: 1 });
  await arcade.store.write((database) => database.insertInto("score_tables").values(rows).execute());
  const firstPage = await scoreTables(arcade.store, { order: "most played", limit: 24 }, arcade.catalog.public);
  expect(firstPage.map(({ game }) => game)).toEqual(["snake", ...Array(23).fill("bids")]);
});

describe("a moderator", () => {
  async function review(arcade, list) {
    await as(arcade, "mo", "profile");
    await admin(arcade, "grant", "mo");
    const mo = arcade.ssh("admin console", { name: "mo" });
    await mo.choose(list);
    await mo.sees("timer");
    await mo.press(KEYS.enter);
    return mo;
  }

  test("reads and plays the very revision that waits, which stores nothing, and then approves it", async () => {
    const arcade = await open();
    await publish(arcade, timer());
    await admin(arcade, "set", "publishing", "approved");
    await arcade.json("games submit -", { name: "ada", input: timer("timer", "Tocks") });
    const mo = await review(arcade, "Works");
    await mo.sees('"Tocks "');
    await mo.press(KEYS.enter);
    await mo.choose("Play it");
    await mo.sees("Tocks 2");
    await mo.press(KEYS.enter);
    await mo.sees("Game over");
    await mo.press(KEYS.escape, KEYS.enter);
    expect(await listed(arcade)).toMatchObject([{ revision: 1, plays: 0 }]);
    await mo.choose("Approve");
    await mo.sees("Approved");
    expect(await listed(arcade)).toMatchObject([{ revision: 2 }]);
    expect(await arcade.json(["scores"])).toEqual([]);
  });

  test("sees a reported game as it was, though its author has changed it, and hides it", async () => {
    const arcade = await open();
    await publish(arcade, timer("timer", "Rude"));
    const bob = arcade.ssh("games browse timer", { name: "bob" });
    await bob.choose("Report it");
    await bob.sees("What is wrong");
    await bob.press("rude", KEYS.enter);
    await publish(arcade, timer());
    const mo = await review(arcade, "Reports");
    await mo.sees('"Rude "');
    await mo.press(KEYS.enter);
    await mo.choose("Hide");
    await bob.sees("no longer here");
    expect(await listed(arcade)).toEqual([]);
  });
});

test("a ban pauses an event in its author's game, which goes on once that is back", async () => {
  const arcade = await open();
  await publish(arcade, timer());
  await admin(arcade, "event", "create", "cup", "--game", "timer");
  await as(arcade, "bob", "event join cup");
  await admin(arcade, "event", "start", "cup");
  expect((await admin(arcade, "ban", "ada")).stdout).toContain('Paused "cup"');
  expect((await admin(arcade, "event", "resume", "cup")).stderr).toContain('"timer" is not public');
  await admin(arcade, "unban", "ada");
  await admin(arcade, "event", "resume", "cup");
  const bob = arcade.ssh("event open cup", { name: "bob" });
  await bob.sees("The timer");
  await bob.choose("Play");
  await bob.sees("Ticks");
  await bob.press(KEYS.enter);
  await bob.sees("GAME OVER");
  expect(await arcade.json("event standings cup", { name: "bob" })).toMatchObject([{ name: "bob", points: 5 }]);
});

test("an author cannot take away the game of an assignment", async () => {
  const arcade = await open();
  await publish(arcade, bids());
  await admin(arcade, "roster", "add", "Grace Hopper");
  const due = new Date(Date.now() + 3_600_000).toISOString();
  const line = `assignment create hw --game bids --due ${due} --goal random:1/2=1`;
  expect(await admin(arcade, ...line.split(" "))).toMatchObject({ stderr: "" });
  for (const verb of ["unpublish", "remove"])
    expect((await as(arcade, "ada", `games ${verb} bids`)).stderr).toContain('The assignment "hw"');
  await admin(arcade, "assignment", "remove", "hw", "--yes");
  expect(await as(arcade, "ada", "games remove bids")).toMatchObject({ status: 0 });
});

test("a game's ladder starts when it is published, and again when its rules change", async () => {
  const arcade = await open();
  await arcade.json("games submit -", { name: "ada", input: bids() });
  const line = "bot submit - --name top --game bids --language javascript";
  await arcade.json(line, { name: "ada", input: "export const move = (state) => Math.max(...state.legal);" });
  const top = async () => (await arcade.json("ladder bids", { name: "ada" })).find(({ name }) => name === "top");
  const climbs = () =>
    clock.until(async () => {
      await clock.advance(1000);
      const { rank, games } = await top();
      return games > 3 && rank === 1;
    });
  await clock.advance(5000);
  expect(await top()).toMatchObject({ games: 0 });
  await as(arcade, "ada", "games publish bids");
  await climbs();
  const [last] = await arcade.json("bot games top", { name: "ada" });
  await publish(arcade, bids(20));
  await climbs();
  const [newest] = await arcade.json("bot games top", { name: "ada" });
  expect(newest.id).toBeGreaterThan(last.id);
  expect(JSON.parse((await as(arcade, "bob", `replay export ${newest.replay}`)).stdout)).toMatchObject({ version: 2 });
});
