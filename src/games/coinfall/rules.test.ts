import { expect, test } from "vitest";
import { trialMatch } from "../../runtime/match.ts";
import { coinColumns, parseCoinMap } from "./coin-map.ts";
import { coinfallGame } from "./definition.ts";
import { STARTER_MAPS } from "./starter-maps.ts";

function fall(lines, script) {
  const match = trialMatch(coinfallGame, 0, { name: "m", lines, speed: "normal" });
  for (const move of script) move === "." ? match.advance(match.nextTick) : match.apply(match.time, { seat: 0, move });
  return match;
}

test("the player starts five lines above the middle, and falls a line each 400 ms", () => {
  const { state, nextTick } = fall(["o...o"], "");
  expect([state.x, state.y, nextTick]).toEqual([2, -5, 400]);
});

test("coins score once, by falling or sideways, and the edges hold", () => {
  const { state, outcome } = fall(["o.o.O", "o"], ".....LLLLRRRRRRRLLLL");
  expect([state.taken.size, state.x, !!outcome]).toEqual([3, 0, false]);
});

test("the game ends below the last line", () => {
  expect([6, 7].map((ticks) => !!fall(["o", "#"], ".".repeat(ticks)).outcome)).toEqual([false, true]);
});

/** Keys and ticks that take every coin with at most this many presses a line, if there are any. */
function perfectRun(lines, presses) {
  const { width } = parseCoinMap(lines, "map");
  const walk = (from, to) => (to < from ? "L" : "R").repeat(Math.abs(to - from));
  let runs = new Map([[width >> 1, ""]]);
  for (const line of [...Array(5).fill(""), ...lines]) {
    const [coins, next] = [coinColumns(line), new Map()];
    for (const [x, run] of runs) {
      for (const [first = x, last = x] of [
        [coins[0], coins.at(-1)],
        [coins.at(-1), coins[0]],
      ]) {
        for (let end = 0; end < width; end++) {
          const keys = walk(x, first) + walk(first, last) + walk(last, end);
          if (keys.length <= presses) next.set(end, `${run}${keys}.`);
        }
      }
    }
    runs = next;
  }
  return [...runs.values()][0] ?? "";
}

test.each([1, 2, 2, 2, 3].map((presses, index) => ({ ...STARTER_MAPS[index], presses })))(
  "every coin of $name can be had with $presses presses a line",
  ({ lines, presses }) => {
    const { state, outcome } = fall(lines, perfectRun(lines, presses));
    expect([state.taken.size, !!outcome]).toEqual([state.map.coins, true]);
  },
);
