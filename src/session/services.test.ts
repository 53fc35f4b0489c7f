import { expect, test } from "vitest";
import { eventually } from "../../test/support/commands.ts";
import { useStores } from "../../test/support/stores.ts";
import { Failure } from "../base/failure.ts";
import { readValue, writeValue } from "../db/key-values.ts";
import { createLinkCode, redeemLinkCode } from "../features/accounts/store/device-links.ts";
import { forgetGuests, listPlayers } from "../features/accounts/store/player-directory.ts";
import { renamePlayer, saveSettings, signIn } from "../features/accounts/store/players.ts";
import { listMaps, loadLines, lookUpMap, removeMap, saveMap } from "../features/maps/store/maps.ts";
import { rate, topRatings } from "../features/matches/store/ratings.ts";
import { ban, refusalFor } from "../features/moderation/store/bans.ts";
import { standingsOf } from "../features/scores/store/best-scores.ts";
import { saveScore, topScores } from "../features/scores/store/scores.ts";
import { clearedLevels, raiseCleared } from "../features/solo/store/campaign-progress.ts";
import { listDrawings } from "../games/paint/store/drawing-list.ts";
import { publishDrawing, saveDrawing } from "../games/paint/store/drawings.ts";
import { Hangup } from "./ending.ts";

const open = useStores({ quick: true });
const person = (store, name) => signIn(store, { kind: "key", value: name }, name);
const table = { game: "snake", setting: "classic" };

const KIND = { game: "coinfall", noun: "map", command: "game", pointTable: "coins" };

test("scores rank by points, then by who was first, within their own table", async () => {
  const store = await open();
  const { id } = await person(store, "ada");
  const save = async (score, name, setting = "classic") => {
    const saved = await saveScore(store, { ...table, setting, score, name, playerId: id }, {});
    return (await standingsOf(store, saved.id)).all;
  };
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
  const store = await open();
  await person(store, "Ada");
  const other = await signIn(store, { kind: "key", value: "other" }, "ada");
  expect(other.name).toBe("ada2");
  for (const name of ["ADA", "A da", "\u0410da", "Ad\u200ba"])
    await expect(renamePlayer(store, other, name)).rejects.toThrow(/is taken/);
});

test("coins are rows that go with their map", async () => {
  const store = await open();
  const { id } = await person(store, "ada");
  const coins = () => store.read((database) => database.selectFrom("coins").select(["x", "y"]).execute());
  const map = { name: "m", width: 3, lines: ["", "o o"], points: [[], [0, 2]] };
  await saveMap(store, KIND, map, id, id, false);
  await expect(saveMap(store, KIND, map, id, id, false)).rejects.toThrow(/--replace/);
  expect([await coins(), await loadLines(store, await lookUpMap(store, KIND, "m"))]).toEqual([
    [
      { x: 0, y: 1 },
      { x: 2, y: 1 },
    ],
    map.lines,
  ]);
  await removeMap(store, KIND, "m", id);
  expect([await coins(), await listMaps(store, KIND)]).toEqual([[], []]);
});

test("writers in several processes take turns, and a failed change leaves nothing", async () => {
  const first = await open();
  const stores = [first, await open(first), await open(first)];
  const add = (store, fails) =>
    store.write(async (database) => {
      await writeValue(database, "sum", String(Number((await readValue(database, "sum")) ?? 0) + 1));
      if (fails) throw new Error("no");
    });
  await Promise.allSettled(Array.from({ length: 40 }, (_, index) => add(stores[index % 3], index % 4 === 0)));
  expect(await first.read((database) => readValue(database, "sum"))).toBe("30");
});

test("linking brings drawings and progress along, without replacing any", async () => {
  const store = await open();
  const [ada, phone] = [await person(store, "ada"), await person(store, "phone")];
  for (const { id } of [ada, phone])
    await saveDrawing(store, id, { name: "cat", kind: "art", content: "", width: 1, height: 1 }, false, true);
  await publishDrawing(store, ada.id, "cat", true);
  await expect(publishDrawing(store, phone.id, "cat", true)).rejects.toThrow("Somebody else");
  await store.write((database) => raiseCleared(database, phone.id, "snake", 3));
  await redeemLinkCode(store, await createLinkCode(store, ada.id), phone, { kind: "key", value: "phone" });
  expect([
    (await listDrawings(store, ada.id)).map(({ name }) => name).sort(),
    await clearedLevels(store, ada.id, "snake"),
  ]).toEqual([["cat", "cat 2"], 3]);
});

test("a guest is banned by address, and is forgotten", async () => {
  const store = await open();
  const [, again] = await Promise.all([1, 2].map(() => signIn(store, undefined, "guest")));
  await store.write((database) => database.updateTable("players").set({ address: "10.0.0.1" }).execute());
  await ban(store, again, "", false);
  expect([await refusalFor(store, "guest", "10.0.0.1"), await refusalFor(store, "newcomer", "10.0.0.1")]).toEqual([
    expect.any(String),
    undefined,
  ]);
  await store.write((database) => database.updateTable("players").set({ seen_at: 0 }).execute());
  await forgetGuests(store);
  expect(await listPlayers(store)).toMatchObject([{ id: again.id, banned: true }]);
});

test("settings that two tabs change both hold", async () => {
  const store = await open();
  const { id } = await person(store, "ada");
  await Promise.all([
    saveSettings(store, id, { theme: "light" }),
    saveSettings(await open(store), id, { bell: false }),
  ]);
  expect(JSON.parse((await person(store, "ada")).settings)).toEqual({ theme: "light", bell: false });
});

test("a subscriber that throws is reported, and neither fails the write nor silences the next", async () => {
  const store = await open();
  const watching = new AbortController();
  const heard = [];
  store.faults.add(({ message }) => heard.push(message));
  store.bus.subscribe("t", () => JSON.parse(""), watching.signal);
  store.bus.subscribe("t", () => heard.push("second"), watching.signal);
  await store.write(async (_database, announce) => announce("t"));
  watching.abort();
  expect(heard.slice(-2)).toEqual([expect.stringContaining("JSON"), "second"]);
});

test("background work logs its bugs, and not its failures or the end of its session", async () => {
  const store = await open();
  const logged = [];
  store.faults.add((error) => logged.push(error));
  const bug = new TypeError("a bug");
  for (const error of [new Failure("Expected."), new Hangup(), AbortSignal.abort().reason, bug])
    await store.read(() => Promise.reject(error)).catch(store.logFault);
  expect(logged).toEqual([bug]);
});

test("a large map is out of sight until it is whole, lets other writes by, and is replaced only at the revision read", async () => {
  const store = await open();
  const { id } = await person(store, "ada");
  const mapOf = (height) => ({
    name: "m",
    width: 1,
    lines: new Array(height).fill("o"),
    points: new Array(height).fill([0]),
  });
  const count = async () => (await store.read((database) => database.selectFrom("coins").select("y").execute())).length;
  const saving = saveMap(store, KIND, mapOf(5000), id, id, false);
  await eventually(count);
  await store.write((database) => writeValue(database, "k", "v"));
  expect([await listMaps(store, KIND), (await count()) < 5000]).toEqual([[], true]);
  await saving;
  const first = await lookUpMap(store, KIND, "m");
  await saveMap(store, KIND, mapOf(2), id, id, first.id);
  await expect(saveMap(store, KIND, mapOf(3), id, id, first.id)).rejects.toThrow("changed since you opened it");
  await expect(loadLines(store, first)).rejects.toThrow("replaced or removed");
  expect([await listMaps(store, KIND), await count()]).toMatchObject([[{ pointCount: 2 }], 2]);
});

test("linking adds up two players' records", async () => {
  const store = await open();
  const [ada, phone, bob] = [await person(store, "ada"), await person(store, "phone"), await person(store, "bob")];
  await store.write(async (database) => {
    await rate(database, "g", [
      { playerId: ada.id, result: 1 },
      { playerId: bob.id, result: 0 },
    ]);
    await rate(database, "g", [
      { playerId: phone.id, result: 0 },
      { playerId: bob.id, result: 1 },
    ]);
  });
  await redeemLinkCode(store, await createLinkCode(store, ada.id), phone, { kind: "key", value: "phone" });
  expect((await topRatings(store, "g", 9)).find(({ name }) => name === "ada")).toMatchObject({
    rating: 1200,
    wins: 1,
    losses: 1,
  });
});
