import { expect, test } from "vitest";
import { admin, useArcade } from "../../../test/support/kit.ts";

const { open, clock } = useArcade();

test("endurance and the daily challenge have their own tables and replays", async () => {
  const arcade = await open();
  const tty = arcade.ssh("digits --endurance --seed 5");
  await tty.sees("A miss closes a place");
  await tty.press("0");
  await tty.sees("1 closed · 5 hits open one");
  await clock.advance(15_000);
  await tty.sees("Guesses: 1");
  const lines = [];
  for (const name of ["ada", "bob"]) {
    const daily = arcade.ssh("digits --daily --line", { name });
    lines.push((await daily.sees(/\[\d{10}/))[0]);
    await daily.exit();
  }
  expect(lines[0]).toBe(lines[1]);
  const page = arcade.web("digits", { name: "cy" });
  await page.choose("Endurance");
  await page.sees("ENDURANCE");
  await page.press(..."0000000000");
  await page.sees("High scores: endurance");
  const settings = (await arcade.json("scores digits")).map(({ setting }) => setting);
  expect(settings.sort()).toEqual(["daily 2030-01-01", "daily 2030-01-01", "endurance", "endurance, seed 5"]);
  await arcade.ssh("replay 1").sees("ENDURANCE");
  expect(await arcade.run("digits --daily --seed 1")).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("--seed"),
  });
});

test("an event can be held in endurance", async () => {
  const arcade = await open();
  expect((await admin(arcade, "event", "create", "cup", "--game", "digits-endurance")).stderr).toBe("");
  await arcade.run("event join cup", { name: "ada" });
  await arcade.run("event join cup", { name: "bob" });
  await admin(arcade, "event", "start", "cup");
  const ada = arcade.ssh("event open cup", { name: "ada" });
  await ada.choose("Play");
  await ada.sees("ENDURANCE");
});
