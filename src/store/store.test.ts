import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import Database from "libsql";
import { afterEach, expect, test } from "vitest";
import { scratch } from "../../test/support/commands.ts";
import { listMaps, loadMap, removeMap, saveMap } from "./maps.ts";
import { renamePlayer, signIn } from "./players.ts";
import { saveScore, topScores } from "./scores.ts";
import { Store } from "./store.ts";

const opened = [];
const open = (folder = scratch()) => opened[opened.push(new Store(folder)) - 1];
afterEach(() => Promise.all(opened.splice(0).map((store) => store.close())));

const person = (store, name) => signIn(store, { kind: "key", value: name }, name);
const table = { game: "snake", setting: "classic" };

const KIND = { game: "coinfall", noun: "map", command: "game" };

test("scores rank by points, then by who was first, within their own table", async () => {
  const store = open();
  const { id } = await person(store, "ada");
  const save = (score, name, setting = "classic") =>
    saveScore(store, { ...table, setting, score, name, playerId: id, replay: "{}" });
  const ranks = [
    await save(5, "a"),
    await save(9, undefined),
    await save(5, "'); drop table scores; --\0x"),
    await save(99, "d", "other"),
  ];
  expect(ranks.map(({ rank }) => rank)).toEqual([1, 1, 3, 1]);
  expect((await topScores(store, table, 9)).map(({ name }) => name)).toEqual([
    "ada",
    "a",
    "'); drop table scores; --�x",
  ]);
});

test("a name cannot be taken twice, even in disguise", async () => {
  const store = open();
  await person(store, "Ada");
  const other = await signIn(store, { kind: "key", value: "other" }, "ada");
  expect(other.name).toBe("ada2");
  for (const name of ["ADA", "A da", "\u0410da", "Ad\u200ba"])
    await expect(renamePlayer(store, other, name)).rejects.toThrow(/is taken/);
});

test("coins are rows that go with their map", async () => {
  const store = open();
  const { id } = await person(store, "ada");
  const coins = () => store.read((database) => database.selectFrom("coins").select(["x", "y"]).execute());
  const map = { name: "m", width: 3, lines: ["", "o o"], coins: [[], [0, 2]] };
  await saveMap(store, KIND, map, id, id, false);
  await expect(saveMap(store, KIND, map, id, id, false)).rejects.toThrow(/--replace/);
  expect([await coins(), await loadMap(store, KIND, "m")]).toEqual([
    [
      { x: 0, y: 1 },
      { x: 2, y: 1 },
    ],
    map.lines,
  ]);
  await removeMap(store, KIND, "m", id);
  expect([await coins(), await listMaps(store, KIND)]).toEqual([[], []]);
});

test("a value that libsql cannot bind is an error, not the end of the process", async () => {
  await expect(
    open().write((database) => database.insertInto("facts").values({ key: "k", value: true }).execute()),
  ).rejects.toThrow(/boolean/);
});

function change(path, statement) {
  const database = new Database(path);
  database.exec(statement);
  database.close();
}

test.each([
  ["from a newer release", (path) => change(path, "insert into migrations values (999)"), /newer release/],
  ["of another program", (path) => change(path, "drop table migrations"), /another program/],
  ["that is not one", (path) => writeFileSync(path, "hello ".repeat(999)), /is damaged/],
  ["that is cut short", (path) => writeFileSync(path, readFileSync(path).subarray(0, 20_000)), /is damaged/],
  [
    "with a ruined page",
    (path) => writeFileSync(path, readFileSync(path).fill(0x55, 6 * 4096, 7 * 4096)),
    /is damaged/,
  ],
])("a database %s is refused and left untouched", async (_name, spoil, message) => {
  const first = new Store(scratch());
  await person(first, "ada");
  await first.close();
  const path = join(first.folder, "arcade.db");
  spoil(path);
  const before = readFileSync(path);
  await expect(person(open(first.folder), "bob")).rejects.toThrow(message);
  expect([readFileSync(path).equals(before), readdirSync(first.folder)]).toEqual([true, ["arcade.db"]]);
});
