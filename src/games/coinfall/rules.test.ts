import { expect, test } from "vitest";
import { coinColumns, parseCoinMap } from "./coin-map.ts";
import { coinfallRules as rules } from "./rules.ts";
import { STARTER_MAPS } from "./starter-maps.ts";

function fall(lines, script) {
  const state = rules.start({ name: "m", lines, speed: "normal" }, 0);
  for (const letter of script) letter === "." ? rules.tick(state) : rules.move(state, letter, 0);
  return state;
}

test("the player starts five lines above the middle, and falls a line each 400 ms", () => {
  const state = fall(["o...o"], "");
  expect([state.x, state.y, rules.nextTick(state)]).toEqual([2, -5, 400]);
});

test("coins score once, by falling or sideways, and the edges hold", () => {
  const state = fall(["o.o.O", "o"], ".....LLLLRRRRRRRLLLL");
  expect([state.taken.size, state.x, rules.isOver(state)]).toEqual([3, 0, false]);
});

test("the game ends below the last line", () => {
  expect([6, 7].map((ticks) => rules.isOver(fall(["o", "#"], ".".repeat(ticks))))).toEqual([false, true]);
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
    const state = fall(lines, perfectRun(lines, presses));
    expect([state.taken.size, rules.isOver(state)]).toEqual([state.map.coins, true]);
  },
);
