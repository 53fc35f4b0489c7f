import { sql } from "kysely";
import { describe, expect, test } from "vitest";
import { holdOpen, somebodyWaits } from "../../test/support/held-writes.ts";
import { useStores } from "../../test/support/stores.ts";
import { nextRandom, seedRandom } from "../game/random.ts";
import { readValue, writeValue } from "./key-values.ts";
import { beforeCommit, lock, lockAll } from "./locks.ts";

const open = useStores();

const countOf = async (store, key) => Number((await store.read((database) => readValue(database, key))) ?? 0);
const raise = async (database, key) =>
  writeValue(database, key, `${Number((await readValue(database, key)) ?? 0) + 1}`);
const raising = (store, key) => store.write((database) => raise(database, key), [key]);

async function twoStores() {
  const one = await open();
  await countOf(one, "a");
  return [one, await open(one)];
}

test("writes that take keys in any order, or none, or fail, lose and double nothing", async () => {
  const stores = await twoStores();
  const random = seedRandom(1);
  const below = (limit) => nextRandom(random) % limit;
  const expected = { a: 0, b: 0, c: 0, d: 0, e: 0, total: 0 };
  const total = sql`insert into facts values ('total', '1')
    on conflict (key) do update set value = cast(cast(facts.value as integer) + 1 as text)`;
  const writes = Array.from({ length: 200 }, () => {
    const keys = Array.from({ length: 1 + below(3) }, () => "abcde"[below(5)]);
    const kind = ["first", "first", "later", "later", "alone", "alone later", "fails"][below(7)];
    if (kind !== "fails") for (const key of [...keys, "total"]) expected[key]++;
    const change = async (database) => {
      await beforeCommit(database, "total", () => total.execute(database));
      for (const key of keys) {
        await lock(database, [key]);
        await raise(database, key);
      }
      if (kind === "alone later") lockAll(database);
      if (kind === "fails") throw new Error("refused");
    };
    const writing = stores[below(2)].write(change, kind === "alone" ? undefined : kind === "first" ? keys : []);
    return kind === "fails" ? expect(writing).rejects.toThrow("refused") : writing;
  });
  await Promise.all(writes);
  for (const [key, count] of Object.entries(expected)) expect(await countOf(stores[0], key), key).toBe(count);
});

test("a process's writes with the same key keep their order", async () => {
  const store = await open();
  const append = (key, digit) =>
    store.write(
      async (database) => writeValue(database, key, `${(await readValue(database, key)) ?? ""}${digit}`),
      [key],
    );
  await Promise.all([..."123456789"].flatMap((digit) => [..."abcde"].map((key) => append(key, digit))));
  for (const key of "abcde") expect(await countOf(store, key)).toBe(123456789);
});

describe.runIf(process.env.TEST_POSTGRES)("while a write is held open", () => {
  test("one without keys waits for it, and does not stop the others meanwhile", async () => {
    const stores = await twoStores();
    const held = await holdOpen(stores[0], (store) => raising(store, "a"));
    const alone = stores[1].write((database) => readValue(database, "a"));
    await somebodyWaits(stores[0]);
    for (const store of stores) await raising(store, "b");
    await held.release();
    expect([await alone, await countOf(stores[0], "b")]).toEqual(["1", 2]);
  });

  test("if it has no keys, all others wait", async () => {
    const stores = await twoStores();
    const held = await holdOpen(stores[0], (store) => store.write((database) => raise(database, "a")));
    const others = stores.map((store) => store.write((database) => readValue(database, "a"), ["b"]));
    await somebodyWaits(stores[0]);
    await held.release();
    expect(await Promise.all(others)).toEqual(["1", "1"]);
  });

  test("a write of many items leaves only the one that is held for later", async () => {
    const [one, two] = await twoStores();
    const held = await holdOpen(one, (store) => raising(store, "b"));
    const each = two.writeEach([..."abc"], String, async (database, keys) => {
      for (const key of keys) await raise(database, key);
    });
    await somebodyWaits(one);
    const counts = () => Promise.all([..."abc"].map((key) => countOf(one, key)));
    expect(await counts()).toEqual([1, 0, 1]);
    await Promise.all([held.release(), each]);
    expect(await counts()).toEqual([1, 2, 1]);
  });
});

test.runIf(process.env.TEST_POSTGRES)("writes that deadlock for want of a key both succeed", async () => {
  const stores = await twoStores();
  const arrivals = [];
  const both = Promise.all(stores.map(() => new Promise((resolve) => arrivals.push(resolve))));
  const crossing = (first, second) => async (database) => {
    await writeValue(database, first, "1");
    arrivals.pop()?.();
    await both;
    await writeValue(database, second, "2");
  };
  await Promise.all([stores[0].write(crossing("a", "b"), ["a"]), stores[1].write(crossing("b", "a"), ["b"])]);
  expect((await countOf(stores[0], "a")) + (await countOf(stores[0], "b"))).toBe(3);
});
