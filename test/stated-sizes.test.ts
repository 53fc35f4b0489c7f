// The manual's limits on what one may store, name or ask for.
import { truncateSync } from "node:fs";
import { sql } from "kysely";
import { GifReader } from "omggif";
import { expect, test, vi } from "vitest";
import { TokenBucket } from "../src/base/token-bucket.ts";
import { signIn } from "../src/features/accounts/store/players.ts";
import { addEntrants } from "../src/features/events/store/entrants.ts";
import { saveScore } from "../src/features/scores/store/scores.ts";
import { placeAll } from "../src/games/place/store/placements.ts";
import { fileWith, scratch } from "./support/commands.ts";
import { runHere } from "./support/in-process.ts";
import { admin, useArcade } from "./support/kit.ts";
import { pagesOf } from "./support/pages.ts";
import { SHORT_REPLAY } from "./support/short-replay.ts";

const { open, clock } = useArcade();
const MB = 1024 * 1024;

test.each([
  ["name", 20, (text) => ["name", text]],
  ["map's name", 60, (text) => ["coinfall", "upload", fileWith("map.txt", "o"), "--name", text]],
  ["welcome", 500, (text) => ["admin", "set", "welcome", text]],
])("a %s can have %i columns", async (_what, most, command) => {
  const arcade = await open();
  expect(await arcade.run(command("x".repeat(most)))).toMatchObject({ status: 0 });
  expect((await arcade.run(command("y".repeat(most + 1)))).stderr).toContain(String(most));
});

test.each([
  ["drawings", 50, (count) => `paint upload - --name art${count}`],
  ["reports", 10, (count) => `report name player${count}`],
])("a player's %s stop at %i", async (_what, most, command) => {
  const arcade = await open();
  for (let count = 0; count <= 10; count++)
    await signIn(arcade.store, { kind: "key", value: `k${count}` }, `player${count}`);
  for (let count = 0; count < most; count++)
    expect((await arcade.run(command(count), { input: "art" })).stderr).toBe("");
  expect((await arcade.run(command(most), { input: "art" })).stderr).toContain(String(most));
});

test("an address can upload 64 MB, and has half of that again in half a day", async () => {
  const arcade = await open();
  const upload = async (name, address) =>
    (await arcade.run("paint upload - --name art", { name, address, input: "art" })).stderr;
  // Real uploads of that size would take seconds, so the allowance that a small one draws on is overdrawn by hand.
  const take = vi.spyOn(TokenBucket.prototype, "take");
  await upload("ada");
  const allowance = take.mock.contexts.at(-1);
  take.mockRestore();
  expect(allowance.burst).toBe(64 * MB);
  allowance.charge(65 * MB);
  expect([await upload("bob"), await upload("cy", "192.0.2.9")]).toEqual([expect.stringContaining("tomorrow"), ""]);
  await arcade.close();
  await clock.advance(12 * 60 * 60_000);
  expect(allowance.left / MB).toBeCloseTo(31, 0);
});

test("a player's map cannot have more than 250,000 coins", async () => {
  const input = `${`${"o".repeat(1000)}\n`.repeat(250)}o`;
  expect((await (await open()).run("coinfall upload - --name rich", { input })).stderr).toContain("250,000");
});

test.each([
  ["snake level upload", "8 MB"],
  ["snake check", "128 MB"],
  ["paint upload", "64 MB"],
  ["coinfall upload", "512 MB"],
  ["replay export", "400 MB"],
  ["admin roster import", "2 MB"],
])("%s refuses a file of more than %s", async (command, most) => {
  // The file is sparse, and takes no room.
  const file = fileWith("large.txt", "");
  truncateSync(file, Number.parseInt(most, 10) * MB + 1);
  expect((await (await open()).run([...command.split(" "), file])).stderr).toContain(most);
});

test.each([
  ["2,000", () => ["admin", "roster", "import", fileWith("class.csv", `Name\n${"Sam Lee\n".repeat(2001)}`)]],
  ["250,000", () => ["paint", "export", fileWith("art.txt", `${"x".repeat(1000)}\n`.repeat(251)), "--format", "png"]],
  ["250", () => "admin place new 251 10".split(" ")],
  ["7 to 25", () => "snake battle --bot greedy --size 26x26 --games 1".split(" ")],
  ["4 to 20", () => "connect4 review 1 --columns 21".split(" ")],
  ["at most 10", () => "connect4 bot --bot easy --games 11"],
])("the limit of %s is named by the command that goes past it", async (limit, command) => {
  expect((await (await open()).run(command())).stderr).toContain(limit);
});

test("an event takes 1,000 entrants", async () => {
  const arcade = await open();
  await admin(arcade, "event", "create", "cup", "--game", "connect4");
  const roster = await arcade.json([
    "admin",
    "roster",
    "import",
    fileWith("class.csv", `Name\n${"Sam Lee\n".repeat(1000)}`),
  ]);
  await addEntrants(arcade.store, "cup", roster);
  expect((await arcade.run("event join cup")).stderr).toContain("at most 1,000 entrants");
});

test("a page of scores has 24 tables, and 200 in JSON", async () => {
  const arcade = await open();
  const { id } = await signIn(arcade.store, { kind: "key", value: "ada" }, "ada");
  const save = (_, seed) =>
    saveScore(arcade.store, { game: "snake", setting: `seed ${seed}`, score: 1, playerId: id }, SHORT_REPLAY);
  await Promise.all(Array.from({ length: 201 }, save));
  const tablesOn = async (path) => new Set((await pagesOf(arcade).get(path)).text.match(/seed \d+/g)).size;
  expect(await Promise.all(["/scores", "/scores.json", "/scores.json?page=2"].map(tablesOn))).toEqual([24, 200, 1]);
});

test("a profile has the last 200 rated matches, and gives any rank beyond 1,000 as 1001", async () => {
  const arcade = await open();
  const { id } = await signIn(arcade.store, { kind: "key", value: "ada" }, "ada");
  const upTo = (count) => `with recursive n(i) as (select 1 union all select i + 1 from n where i < ${count})`;
  for (const statement of [
    `${upTo(1100)} insert into players (name, settings, created_at, seen_at) select 'p' || i, '{}', 0, 0 from n`,
    `insert into ratings select id, 'connect4', iif(id = ${id}, 1200, 1300), 1, 0, 0 from players`,
    `${upTo(210)} insert into matches (type, code, status, listed, terms, seed, changed_at)
       select 'connect4', 'C' || i, 'over', 0, '{}', 0, 0 from n`,
    `insert into match_seats (match_id, seat, player_id, points, gain) select id, 0, ${id}, 1, 1 from matches`,
  ])
    await arcade.store.write((database) => sql.raw(statement).execute(database));
  const [{ rank, history }] = (await arcade.json("profile ada")).ratings;
  expect([rank, history[0], history.at(-1)]).toEqual([1001, 1000, 1200]);
});

test("the canvas's history as a GIF has 100 steps after its first picture", async () => {
  const arcade = await open();
  await admin(arcade, "place", "new", "20", "15");
  const player = await signIn(arcade.store, { kind: "key", value: "ada" }, "ada");
  const cells = Array.from({ length: 300 }, (_, cell) => ({ x: cell % 20, y: Math.floor(cell / 20) }));
  const requests = cells.map((cell) => ({ ...cell, player, glyph: 35, color: 0 }));
  await placeAll(arcade.store, requests, { cooldown: 0, perAddress: 0 });
  const response = await pagesOf(arcade).request("/place.gif");
  expect(new GifReader(Buffer.from(await response.arrayBuffer())).numFrames()).toBe(101);
});

test("ANSI art that moves the cursor is laid out as a map up to 1 MB", async () => {
  const arcade = await open();
  const upload = (size) =>
    arcade.run(["coinfall", "upload", fileWith("art.ans", `${"\x1b[0m".repeat(size / 4 - 2)}\x1b[9Coo\r\n`)]);
  expect((await upload(MB)).stdout).toContain("11 columns");
  expect(await upload(MB + 4)).toMatchObject({ status: 1, stderr: expect.stringContaining("cursor") });
});

test("of a series of bots' games, the first 100 get replays", async () => {
  const home = scratch();
  await runHere(home, [
    "arcade",
    "snake",
    "battle",
    "--bot",
    "random",
    "--bot",
    "random",
    "--size",
    "7x7",
    "--games",
    "101",
  ]);
  const status = async (id) => (await runHere(home, ["arcade", "replay", "export", id])).status;
  expect([await status("100"), await status("101")]).toEqual([0, 1]);
});
