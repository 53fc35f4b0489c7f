import fc from "fast-check";
import { expect, test } from "vitest";
import { KEYS, useArcade } from "../../../../test/support/kit.ts";
import { PERIODS, periodStart } from "../../../base/periods.ts";
import { createLinkCode, redeemLinkCode } from "../../accounts/store/device-links.ts";
import { signIn } from "../../accounts/store/players.ts";
import { standingsOf, todaysBest, topPlayers } from "./best-scores.ts";
import { countTables, removeScore, saveScore } from "./scores.ts";

const { open, clock } = useArcade();
const HOUR = 60 * 60_000;
const TABLE = { game: "snake", setting: "classic" };
const keyOf = (name) => ({ kind: "key", value: name });
const person = (store, name) => signIn(store, keyOf(name), name);

test("each period lists each player's best, through passing days, removals and a link", async () => {
  const { store } = await open();
  const players = [await person(store, "ada"), await person(store, "bob"), await person(store, "cy")];
  let saved = [];
  const expected = (period) =>
    saved
      .filter(({ time }) => time >= periodStart(period))
      .sort((a, b) => b.score - a.score || a.id - b.id)
      .filter((one, index, all) => index === all.findIndex(({ who, name }) => who === one.who && name === one.name));
  const step = fc.record({
    who: fc.nat(2),
    score: fc.nat(6),
    name: fc.constantFrom(undefined, undefined, "visitor"),
    hours: fc.constantFrom(0, 0, 0, 30),
    removal: fc.nat(3),
  });
  for (const [turn, { hours, removal, ...entry }] of fc.sample(step, { numRuns: 50, seed: 1 }).entries()) {
    if (turn === 35) {
      await redeemLinkCode(store, await createLinkCode(store, players[0].id), players[2], keyOf("cy"));
      for (const one of saved) one.who %= 2;
    }
    const { id } = await saveScore(store, { ...TABLE, ...entry, playerId: players[entry.who].id }, {});
    const last = { ...entry, id, time: Date.now(), who: turn >= 35 ? entry.who % 2 : entry.who };
    saved.push(last);
    const place = expected("week").findIndex(({ who, name }) => who === last.who && name === last.name);
    expect((await standingsOf(store, id)).week).toMatchObject({ id: expected("week")[place].id, rank: place + 1 });
    if (removal === 0) {
      const [best] = expected(PERIODS[turn % 3]);
      await removeScore(store, `id:${best.id}`);
      saved = saved.filter((one) => one !== best);
    }
    clock.set(Date.now() + hours * HOUR);
    for (const period of PERIODS) {
      const listed = await topPlayers(store, TABLE, period, 100);
      expect(listed.map((one) => one.id)).toEqual(expected(period).map((one) => one.id));
    }
  }
  for (const { id } of saved) await removeScore(store, `id:${id}`);
  expect([await countTables(store, ""), await topPlayers(store, TABLE, "all", 9)]).toEqual([0, []]);
});

/** Old scored last week, Monday's on Monday, and Ada twice on Wednesday, which is today. */
async function playAWeek() {
  const arcade = await open();
  for (const [day, name, score] of [
    [6, "old", 900],
    [7, "monday", 500],
    [9, "ada", 70],
    [9, "ada", 60],
  ]) {
    clock.set(new Date(2030, 0, day, 20).getTime());
    await saveScore(arcade.store, { ...TABLE, score, playerId: (await person(arcade.store, name)).id }, {});
  }
  return arcade;
}

test("the command lists each player once, and its plain --json every score", async () => {
  const arcade = await playAWeek();
  const scores = async (options) => (await arcade.json(`scores snake ${options}`)).map(({ score }) => score);
  expect(await scores("")).toEqual([900, 500, 70, 60]);
  expect(await scores("--period all")).toEqual([900, 500, 70]);
  expect(await scores("--period week")).toEqual([500, 70]);
  expect(await scores("--period today")).toEqual([70]);
  expect((await arcade.run("scores")).stdout.match(/ada/g)).toHaveLength(1);
  expect(await todaysBest(arcade.store, 5, 5)).toMatchObject([[{ name: "ada", score: 70 }]]);
  clock.set(Date.now() + 5 * HOUR);
  expect((await arcade.run("scores --period today")).stdout).toBe("No scores today.\n");
  expect(await todaysBest(arcade.store, 5, 5)).toEqual([]);
});

test("the lobby, the end of a game and High scores each turn through the periods", async () => {
  const arcade = await playAWeek();
  const ada = arcade.ssh(undefined, { name: "ada" });
  const turnThrough = async () => {
    for (const names of [["old", "monday", "ada"], ["ada"], ["monday", "ada"]]) {
      await clock.until(() => String(ada.text.match(/(?<=\d {2})(old|monday|ada)/g)) === String(names));
      await ada.press("t");
    }
  };
  await ada.choose("High scores");
  await turnThrough();
  await ada.press(KEYS.escape);
  await ada.choose("Snake");
  await ada.press(KEYS.down);
  await turnThrough();
  await ada.choose("Classic");
  await ada.choose("Play");
  await ada.press(KEYS.up);
  await clock.advance(20_000);
  await ada.sees("Rank 3 · your best is 70");
  await turnThrough();
  await ada.press("t");
  await ada.sees("Rank 1 · your best is 70");
});
