import { afterEach, expect, test, vi } from "vitest";
import { useStores } from "../../test/support/stores.ts";
import { append, findCanvas, loadMoment } from "./canvases.ts";
import { createLinkCode, redeemLinkCode } from "./links.ts";
import { Moment } from "./moment.ts";
import { placeAll } from "./placing.ts";
import { signIn } from "./players.ts";
import { restoreRegion, rollBack } from "./repairs.ts";

const open = useStores();
afterEach(() => vi.useRealTimers());

async function canvasWith(...names) {
  const store = await open();
  const players = await Promise.all(names.map((name) => signIn(store, { kind: "key", value: name }, name)));
  const request = (player, x, char, address) => ({ player, address, x, y: 0, glyph: char.codePointAt(0), color: 0 });
  const put = (player, x, char) => placeAll(store, [request(player, x, char)], { cooldown: 0, perAddress: 0 });
  const moment = (...limits) =>
    store.read(async (database) => loadMoment(database, await findCanvas(database), ...limits));
  const row = async () => String.fromCodePoint(...(await moment()).glyphs.slice(0, 4));
  return { store, players, request, put, moment, row };
}

test("a rollback leaves later work, uncovers earlier work, and is not undone by another", async () => {
  const { store, players, put, row } = await canvasWith("a", "b", "c");
  const [a, b, c] = players;
  for (const move of [
    [a, 0, "x"],
    [b, 0, "y"],
    [c, 1, "c"],
    [a, 1, "x"],
    [a, 1, "z"],
    [a, 2, "x"],
  ])
    await put(...move);
  expect([await rollBack(store, a.id), await row()]).toEqual([2, "yc  "]);
  await put(a, 3, "n");
  await put(b, 3, "y");
  await rollBack(store, b.id);
  expect(await row()).toBe(" c n");
  await rollBack(store, c.id);
  expect(await row()).toBe("   n");
});

test("a region is restored to an earlier time, and nothing else is", async () => {
  vi.useFakeTimers({ toFake: ["Date"], now: 1000 });
  const { store, players, put, row } = await canvasWith("a");
  await put(players[0], 0, "o");
  vi.setSystemTime(2000);
  for (const x of [0, 1, 2]) await put(players[0], x, "x");
  expect([await restoreRegion(store, { x: 0, y: 0, width: 2, height: 9 }, 1500), await row()]).toEqual([2, "o x "]);
});

test("a class of 40 at one address never waits for it, and a stream of new players does", async () => {
  vi.useFakeTimers({ toFake: ["Date"], now: 1e9 });
  const { store, players, request } = await canvasWith(...Array.from({ length: 60 }, (_, n) => `p${n}`));
  const round = async (count, address = "10.0.0.1") =>
    (
      await placeAll(
        store,
        players.slice(0, count).map((player) => request(player, 0, "x", address)),
        { cooldown: 10_000, perAddress: 50 },
      )
    ).map((refusal) => refusal?.message);
  for (let turn = 1; turn <= 5; turn++) {
    expect(await round(40)).toEqual(new Array(40).fill(undefined));
    expect(await round(1, "10.0.0.2")).toEqual(["You have just placed a character; wait 10 seconds."]);
    vi.setSystemTime(1e9 + 10_000 * turn);
  }
  expect((await round(60)).filter(Boolean)).toEqual(
    new Array(10).fill("Too many characters are being placed from your address; wait 1 second."),
  );
});

test("a moment from a snapshot equals one from the whole history", async () => {
  const { store, players, moment } = await canvasWith("a");
  const marks = Array.from({ length: 12_000 }, (_, n) => ({
    x: (n * 7) % 100,
    y: (n * n) % 97,
    glyph: 33 + (n % 90),
    color: n % 16,
    player_id: players[0].id,
    origin: null,
  }));
  for (let batch = 0; batch < 4; batch++) {
    await store.write(async (database) =>
      append(database, await findCanvas(database), marks.slice(3000 * batch, 3000 * (batch + 1)), 1 + batch),
    );
  }
  for (const [count, ...limits] of [
    [0, 0],
    [5000, 5000],
    [10_001, 10_001],
    [3000, 12_000, 1],
    [9000, 12_000, 3],
    [0, 12_000, 0],
  ]) {
    const loaded = await moment(...limits);
    const expected = new Moment(loaded.canvas);
    for (const [index, mark] of marks.slice(0, count).entries())
      expected.apply({ ...mark, number: index + 1, time: 1 + Math.floor(index / 3000) });
    expect([loaded.number, Buffer.from(await loaded.pack()).equals(await expected.pack())]).toEqual([count, true]);
  }
});

test("linking to another player, even twice over, does not escape a rollback", async () => {
  const { store, players, put, row } = await canvasWith("a", "b", "c");
  const [a, b, c] = players;
  for (const [x, player] of players.entries()) await put(player, x, "x");
  await redeemLinkCode(store, await createLinkCode(store, b.id), a, { kind: "key", value: "a" });
  for (const value of ["a", "b"])
    await redeemLinkCode(store, await createLinkCode(store, c.id), b, { kind: "key", value });
  expect([await rollBack(store, c.id), await row()]).toEqual([3, "    "]);
});
