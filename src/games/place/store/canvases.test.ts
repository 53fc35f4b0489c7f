import fc from "fast-check";
import { sql } from "kysely";
import { afterEach, expect, test, vi } from "vitest";
import { useStores } from "../../../../test/support/stores.ts";
import { MIGRATIONS } from "../../../db/migrations/list.ts";
import { createLinkCode, redeemLinkCode } from "../../../features/accounts/store/device-links.ts";
import { signIn } from "../../../features/accounts/store/players.ts";
import { setHidden } from "../../../features/moderation/store/hidden-players.ts";
import { CanvasState } from "./canvas-state.ts";
import { append, findCanvas, findMoment, loadMoment } from "./canvases.ts";
import { placeAll, waitOf } from "./placements.ts";
import { restoreRegion, rollBack, startCanvas, undoRollBack } from "./repairs.ts";

const open = useStores({ quick: true });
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

test("a placement that arrives after its player was hidden is refused", async () => {
  const { store, players, put } = await canvasWith("a");
  await setHidden(store, [], players[0].id, true);
  const [refusal] = await put(players[0], 0, "x");
  expect([refusal.message, (await store.read(findCanvas)).count]).toEqual([expect.stringContaining("hidden"), 0]);
});

test("a region is restored to an earlier time, and nothing else is", async () => {
  vi.useFakeTimers({ toFake: ["Date"], now: 1000 });
  const { store, players, put, row } = await canvasWith("a");
  await put(players[0], 0, "o");
  vi.setSystemTime(2000);
  for (const x of [0, 1, 2]) await put(players[0], x, "x");
  expect([await restoreRegion(store, { x: 0, y: 0, width: 2, height: 9 }, { time: 1500 }), await row()]).toEqual([
    2,
    "o x ",
  ]);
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
    const expected = new CanvasState(loaded.canvas);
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

const WHOLE = { x: 0, y: 0, width: 4, height: 1 };

test("a restore undoes a rollback, also of work that was covered then, and only in its region", async () => {
  const { store, players, put, row } = await canvasWith("a", "b");
  const [a, b] = players;
  for (const x of [0, 1, 2]) await put(a, x, "a");
  for (const x of [0, 2]) await put(b, x, "b");
  await rollBack(store, a.id);
  await restoreRegion(store, { ...WHOLE, width: 2 }, { step: 5 });
  await put(b, 1, "b");
  await rollBack(store, b.id);
  expect(await row()).toBe("aa  ");
});

test("a restore to a time after a rollback that changed no cell keeps that rollback", async () => {
  vi.useFakeTimers({ toFake: ["Date"], now: 1000 });
  const { store, players, put, row } = await canvasWith("a", "b");
  const [a, b] = players;
  for (const x of [0, 1]) for (const player of players) await put(player, x, player.name);
  vi.setSystemTime(2000);
  await rollBack(store, a.id);
  await restoreRegion(store, { ...WHOLE, width: 1 }, { time: 1500 });
  await restoreRegion(store, { ...WHOLE, x: 1 }, { time: 2500 });
  await rollBack(store, b.id);
  expect(await row()).toBe("a   ");
});

test("any run of placements, rollbacks, undos and restores shows the tops of piles that are kept whole", async () => {
  const { store, players, put, row, moment } = await canvasWith("a", "b", "c");
  const action = fc.record({
    kind: fc.constantFrom("put", "put", "put", "rollback", "rollback", "undo", "restore"),
    who: fc.nat(2),
    x: fc.nat(1),
    width: fc.integer({ min: 1, max: 2 }),
    back: fc.nat(),
  });
  for (const actions of fc.sample(fc.array(action, { minLength: 35, maxLength: 35 }), { seed: 12, numRuns: 16 })) {
    await startCanvas(store, 4, 1);
    // A layer stays in its pile, with the rollbacks that have taken it out.
    let piles = [[], [], [], []];
    const rollbacks = [[], [], []];
    const past = new Map([[0, piles]]);
    const changeLayers = (change) => piles.map((pile) => pile.map((layer) => ({ ...layer, out: change(layer) })));
    for (const [index, { kind, who, x, width, back }] of actions.entries()) {
      const char = String.fromCodePoint(65 + index);
      if (kind === "put") {
        await put(players[who], x, char);
        piles = piles.with(x, [...piles[x], { who, char, out: [] }]);
      } else if (kind === "rollback") {
        await rollBack(store, players[who].id);
        rollbacks[who].push(index);
        piles = changeLayers((layer) => (layer.who === who ? [...layer.out, index] : layer.out));
      } else if (kind === "undo") {
        await undoRollBack(store, players[who].id);
        const last = rollbacks[who].pop();
        piles = changeLayers(({ out }) => out.filter((rollback) => rollback !== last));
      } else {
        const [step, then] = [...past][back % past.size];
        await restoreRegion(store, { x, y: 0, width, height: 1 }, { step });
        piles = piles.map((pile, cell) => (cell >= x && cell < x + width ? then[cell] : pile));
      }
      const { number } = await moment();
      if (!past.has(number)) past.set(number, piles);
      expect(await row()).toBe(piles.map((pile) => pile.findLast(({ out }) => out.length === 0)?.char ?? " ").join(""));
    }
  }
});

/** Each player in turn covers the first 2,500 cells with their name. */
async function coveredBy(...names) {
  const canvas = await canvasWith(...names);
  await startCanvas(canvas.store, 50, 50);
  const marks = canvas.players.flatMap(({ id, name }) =>
    Array.from({ length: 2500 }, (_, n) => ({
      x: n % 50,
      y: Math.floor(n / 50),
      glyph: name.codePointAt(0),
      color: 0,
      player_id: id,
      origin: null,
    })),
  );
  await canvas.store.write(async (database) => append(database, await findCanvas(database), marks, 1));
  return canvas;
}

/** Holds the next repair after its first batch, until the work is done. */
function inMidRepair(store, work) {
  const write = store.write.bind(store);
  const spy = vi.spyOn(store, "write").mockImplementation(async (change) => {
    const result = await write(change);
    if ((await store.read((database) => findCanvas(database))).count % 2500 === 0) return result;
    spy.mockRestore();
    await work();
    return result;
  });
}

test.each([
  ["rollback", (store, b) => rollBack(store, b.id)],
  ["restore", (store) => restoreRegion(store, { x: 0, y: 0, width: 50, height: 50 }, { step: 2500 })],
])("what is placed during a %s gets its turn, and stays", async (_name, repair) => {
  const { store, players, put, moment } = await coveredBy("a", "b");
  inMidRepair(store, () => put(players[1], 49, "n"));
  expect(await repair(store, players[1])).toBe(2499);
  expect(String.fromCodePoint(...(await moment()).glyphs)).toBe(`${"a".repeat(49)}n`.padEnd(2500, "a"));
});

test("two rollbacks at once bring back neither's work", async () => {
  const { store, players, moment } = await coveredBy("a", "b", "c");
  const other = await open(store);
  inMidRepair(store, () => rollBack(other, players[1].id));
  await rollBack(store, players[2].id);
  expect(new Set((await moment()).glyphs)).toEqual(new Set([97]));
});

test.each([1000, 15_000, 3_600_000])(
  "when the clock steps back %i ms, the wait that is named is the last",
  async (step) => {
    vi.useFakeTimers({ toFake: ["Date"], now: 1e9 });
    const { store, players, request } = await canvasWith("a");
    const pace = { cooldown: 10_000, perAddress: 1 };
    const placing = request(players[0], 0, "x", "10.0.0.1");
    const wait = async () => (await placeAll(store, [placing], pace))[0]?.wait ?? 0;
    await wait();
    vi.setSystemTime(1e9 - step);
    expect(await waitOf(store, placing, pace)).toBeLessThanOrEqual(10_000);
    const named = await wait();
    expect(named).toBeLessThanOrEqual(10_000);
    vi.setSystemTime(1e9 - step + (named || 10_000));
    expect([await wait(), await wait()]).toEqual([0, 10_000]);
  },
);

test("the rollbacks of release 0.1.0 still hold, and can be undone", async () => {
  const store = await open(undefined, undefined, { quick: false });
  const later = MIGRATIONS.splice(5);
  const old = await open(store, [], { quick: false });
  await old.read(async () => {}).finally(() => MIGRATIONS.push(...later));
  for (const statement of [
    "insert into players (id, name, settings, created_at, seen_at) values (1, 'a', '{}', 0, 0), (2, 'b', '{}', 0, 0)",
    `insert into placements (canvas_id, number, x, y, glyph, color, player_id, origin, time) values
       (1, 1, 0, 0, 97, 0, 1, null, 10), (1, 2, 1, 0, 97, 0, 1, null, 20), (1, 3, 2, 0, 97, 0, 1, null, 30),
       (1, 4, 0, 0, 98, 0, 2, null, 40), (1, 5, 1, 0, 98, 0, 2, null, 50), (1, 6, 2, 0, 32, 0, null, 0, 60)`,
    "update canvases set count = 6, changed_at = 60",
    "insert into rollbacks values (1, 1, 5)",
  ])
    await old.write((database) => sql.raw(statement).execute(database));
  await restoreRegion(store, { ...WHOLE, x: 1 }, { time: 55 });
  await rollBack(store, 2);
  const { glyphs } = await store.read((database) => findMoment(database, {}));
  expect(String.fromCodePoint(...glyphs.slice(0, 4))).toBe(" aa ");
});
