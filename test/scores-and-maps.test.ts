import { expect, test } from "vitest";
import { KEYS, useArcade } from "./support/kit.ts";
import { pagesOf } from "./support/pages.ts";

const { open, clock } = useArcade();

test("the menu's best is not from a seed or a player's map, and says whose it is and of what", async () => {
  const arcade = await open();
  const play = async (command, name) => {
    const tty = arcade.ssh(command, { name });
    await tty.sees("Score");
    await clock.advance(15_000);
    await tty.sees("Play again");
  };
  await arcade.run("coinfall upload - --name rich", { input: "ooo\n".repeat(9) });
  await play("coinfall play rich", "ada");
  await arcade.run("coinfall remove rich");
  await play("snake --seed 5", "ada");
  expect(await arcade.json("scores")).toHaveLength(2);
  const before = arcade.ssh();
  await before.sees("Quit");
  expect(before.text).not.toMatch(/best \d|★/);
  await play("snake", "bob");
  await arcade.ssh().sees(/★ \d+ by bob in classic/);
});

test("a pasted map is confirmed, and a taken name gets that screen's choices", async () => {
  const arcade = await open();
  const tty = arcade.ssh("coinfall");
  const paste = async (map) => {
    await tty.sees("Daily challenge");
    await tty.press(`\x1b[200~${map}\x1b[201~`);
    await tty.sees("Its name");
    await tty.press(`mine${KEYS.enter}`);
  };
  await paste(".o.");
  await tty.sees('Added "mine"');
  await paste("oo.");
  await tty.choose("Replace it");
  await tty.sees(/mine +2 coins/);
  expect(tty.output).not.toContain("--replace");
});

test("the gallery keeps room for a picture, and says what its downloads lose", async () => {
  const arcade = await open();
  await arcade.run("paint upload - --name cat", { input: "\x1b[31mcat" });
  await arcade.run("paint publish cat");
  expect((await pagesOf(arcade).get("/gallery")).text).toMatch(
    /width="24" height="16".*cat\.txt.*A txt file has no colours/s,
  );
});
