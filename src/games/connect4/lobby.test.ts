import { expect, test } from "vitest";
import { KEYS, useArcade } from "../../../test/support/kit.ts";

const { open, clock } = useArcade();

test("a match against the computer leaves an unfinished one at this keyboard as it was", async () => {
  const arcade = await open();
  const first = arcade.ssh("connect4", { name: "ada" });
  await first.choose("Two at this keyboard");
  await first.sees("Player 1 to move");
  await first.press(..."121212", KEYS.escape);
  await first.choose("Finish it later");
  await first.sees("Finish your match");
  await first.choose("Computer");
  await first.sees("Your move");
  await first.press("4");
  first.hangUp();
  await clock.leap(3_600_000);

  const second = arcade.ssh("connect4", { name: "ada" });
  await second.sees(/Finish your match +2/);
  await second.choose("Finish your match");
  await second.choose("Player 1 v Player 2");
  await second.sees("Player 1 to move");
  await second.press("1");
  await second.sees("Player 1 wins");
  expect(await arcade.json("connect4 history", { name: "ada" })).toMatchObject([{ moves: "1212121" }]);
});

test("the list of matches to watch gains one that starts while it is open", async () => {
  const arcade = await open();
  const watcher = arcade.ssh("connect4", { name: "cy" });
  await watcher.choose("Watch a match");
  await watcher.sees("No match is on right now.");
  await arcade.ssh("connect4 quick", { name: "ada" }).sees("Waiting for an opponent");
  await arcade.ssh("connect4 quick", { name: "bo" }).sees(/Your move|to move/);
  await clock.advance(1000);
  await watcher.sees("60 s a move");
  await watcher.press("\r");
  await watcher.sees("to move");
});
