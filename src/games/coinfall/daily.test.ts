import { expect, test } from "vitest";
import { KEYS, useArcade } from "../../../test/support/kit.ts";
import { trialMatch } from "../../runtime/match.ts";
import { dailyRound } from "./daily.ts";
import { coinfallGame } from "./definition.ts";
import { coinsOn } from "./rules.ts";

const { open, clock } = useArcade();

test("each day has a map of its own, whose coins can all be had with four presses a line", () => {
  const maps = new Set();
  for (let day = 21_000; day < 21_060; day++) {
    const { setup, seed } = dailyRound(day);
    const match = trialMatch(coinfallGame, seed, setup);
    const { state } = match;
    maps.add(setup.lines.join());
    for (; !match.outcome; match.advance(match.nextTick)) {
      const goal = coinsOn(state, state.y).sort((one, other) => Math.abs(other - state.x) - Math.abs(one - state.x))[0];
      for (let press = 0; press < 4 && goal !== undefined && goal !== state.x; press++)
        match.apply(match.time, { seat: 0, move: goal < state.x ? "L" : "R" });
    }
    expect(state.taken.size).toBe(state.map.coins);
  }
  expect(maps.size).toBe(60);
});

test("a game that is resumed after midnight counts for its own day, and the next for the new one", async () => {
  clock.set("2030-03-09T23:59:00Z");
  const arcade = await open();
  const first = arcade.ssh("coinfall", { name: "ada" });
  await first.choose("Daily challenge");
  await first.sees("daily 2030-03-09");
  first.hangUp();
  await clock.advance(120_000);
  const tty = arcade.ssh(undefined, { name: "ada" });
  await tty.sees("PAUSED");
  await tty.press("x");
  await clock.advance(60_000);
  await tty.sees(/High scores: daily 2030-03-09.*Play again/s);
  await tty.press(KEYS.enter);
  await tty.sees(/COINFALL.*daily 2030-03-10/s);
  await arcade.ssh("coinfall daily").sees("daily 2030-03-10");
  await arcade.ssh("replay 1").sees("daily 2030-03-09");
});
