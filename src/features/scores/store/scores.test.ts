import { randomBytes } from "node:crypto";
import { expect, test } from "vitest";
import { useStores } from "../../../../test/support/stores.ts";
import { signIn } from "../../accounts/store/players.ts";
import { insertReplay, loadReplay, packReplay } from "../../replays/store/replays.ts";
import { countTables, insertScore, removeScore, saveScore, scoreTables, topScores } from "./scores.ts";

const open = useStores({ quick: true });
const person = (store, name) => signIn(store, { kind: "key", value: name }, name);
const rows = (store, table) => store.read((database) => database.selectFrom(table).selectAll().execute());

test("removing one score of a round leaves the others, and their replay", async () => {
  const store = await open();
  const table = { game: "g", setting: "arena" };
  const players = [await person(store, "ada"), await person(store, "bob")];
  const packed = await packReplay({ setup: { n: 1 } });
  await store.write(async (database) => {
    const replay = await insertReplay(database, packed);
    for (const { id } of players) await insertScore(database, { ...table, playerId: id, score: id }, replay);
  });
  await expect(removeScore(store, "1")).rejects.toThrow("give one of id:1 (ada, 1), id:2 (bob, 2).");
  await removeScore(store, "id:2");
  expect([await topScores(store, table, 9), await loadReplay(store, 1)]).toMatchObject([
    [{ name: "ada" }],
    { setup: { n: 1 } },
  ]);
  await removeScore(store, "1");
  await expect(loadReplay(store, 1)).rejects.toThrow("no replay 1");
});

test("a map is stored once for all its replays, which come back whole, and goes with the last", async () => {
  const store = await open();
  const { id: playerId } = await person(store, "ada");
  const lines = Array.from({ length: 500 }, () => randomBytes(30).toString("hex"));
  const documents = [1, 2, 3].map((seed) => ({
    seed,
    setup: { name: "cave", lines: [...lines], speed: "fast" },
    moves: [],
  }));
  for (const document of documents) await saveScore(store, { game: "g", setting: "s", score: 1, playerId }, document);
  expect(JSON.stringify(await loadReplay(store, 2))).toBe(JSON.stringify(documents[1]));
  expect((await rows(store, "replays")).every(({ data }) => data.byteLength < 200)).toBe(true);
  for (const id of [1, 2, 3]) {
    expect(await rows(store, "replay_maps")).toHaveLength(1);
    await removeScore(store, `id:${id}`);
  }
  expect(await rows(store, "replay_maps")).toEqual([]);
});

test("each of hundreds of tables can be reached by paging or searching", async () => {
  const store = await open();
  const { id: playerId } = await person(store, "ada");
  const settings = [...Array.from({ length: 370 }, (_, day) => `daily ${day}`), "100% Cave"];
  await Promise.all(settings.map((setting) => saveScore(store, { game: "g", setting, score: 1, playerId }, {})));
  const pages = await Promise.all(
    [0, 200].map((offset) => scoreTables(store, { order: "last played", limit: 200, offset })),
  );
  expect(
    pages
      .flat()
      .map(({ setting }) => setting)
      .sort(),
  ).toEqual(settings.sort());
  expect(await scoreTables(store, { order: "most played", search: "cave 0%" })).toEqual([
    { game: "g", setting: "100% Cave" },
  ]);
  expect([await countTables(store, "DAILY 369"), await countTables(store, "_")]).toEqual([1, 0]);
});
