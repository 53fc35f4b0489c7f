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
  await clock.advance(3_600_000);

  const second = arcade.ssh("connect4", { name: "ada" });
  await second.sees(/Finish your match +2/);
  await second.choose("Finish your match");
  await second.choose("Player 1 v Player 2");
  await second.sees("Player 1 to move");
  await second.press("1");
  await second.sees("Player 1 wins");
  expect(await arcade.json("connect4 history", { name: "ada" })).toMatchObject([{ moves: "1212121" }]);
});
