import { randomBytes } from "node:crypto";
import { readdir } from "node:fs/promises";
import { promisify } from "node:util";
import { gunzip, gzip } from "node:zlib";
import { expect, test } from "vitest";
import { artPool } from "../src/art/threads.ts";
import { inTimeSlices } from "../src/base/time-slices.ts";
import { changeSettings } from "../src/features/hosting/store/settings.ts";
import { useArcade } from "./support/kit.ts";

const { open, clock } = useArcade();

test("a game goes on only as the clock does, and another node has its score", async () => {
  const arcade = await open();
  const ada = arcade.ssh("snake", { name: "ada" });
  await ada.sees("Length");
  await clock.advance(300);
  const before = ada.text;
  await clock.settle();
  expect(ada.text).toBe(before);
  await clock.advance(5000);
  await ada.sees("GAME OVER");
  const other = await open({ beside: arcade });
  expect((await other.run("scores snake")).stdout).toContain("ada");
});

test("every door opens the menu, and a node that has crashed holds up nothing", async () => {
  const arcade = await open();
  const [page, local] = [arcade.web("", { name: "bob" }), arcade.local()];
  await Promise.all([page, local, arcade.ssh(undefined, { name: "ada" })].map((tty) => tty.sees("Snake")));
  expect((await page.atSizes()).map(({ lines }) => lines.length)).toEqual([18, 24, 60]);
  await local.press("\x03");
  expect(await local.exit()).toBe(0);
  expect(local.restored).toBe(true);
  arcade.crash();
  await clock.advance(1000);
});

const WORK = {
  "a job on another thread": () => artPool.run("undrawable", ["a"]),
  "packing and unpacking": async () => promisify(gunzip)(await promisify(gzip)(randomBytes(2_000_000))),
  "reading files": () => readdir("src", { recursive: true }),
  "time slices": async () => {
    for await (const _slice of inTimeSlices(Array(50_000).fill(0)));
  },
  "a long job's transactions": ({ store }) => {
    let left = 3;
    return store.writeInSteps(async () => --left > 0, []);
  },
};

test.each(Object.keys(WORK))("no timer fires during %s", async (kind) => {
  const arcade = await open();
  const order = [];
  setTimeout(() => WORK[kind](arcade).then(() => order.push("work")), 1);
  setTimeout(() => order.push("timer"), 1);
  await clock.advance(1);
  expect(order).toEqual(["work", "timer"]);
});

test("another node hears of every write within a tenth of a second", async () => {
  const one = await open();
  const two = await open({ beside: one });
  for (let count = 0; count < 100; count++) {
    await changeSettings(one.store, { title: `Hall ${count}` });
    await clock.advance(100);
    expect(two.services.settings.current.title).toBe(`Hall ${count}`);
    await clock.advance(200);
  }
});
