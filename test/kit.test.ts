import { expect, test } from "vitest";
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
