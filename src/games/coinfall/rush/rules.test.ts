import { expect, test } from "vitest";
import { PACES, pilot, playScript, spreadOver } from "../../../../test/support/paces.ts";
import { bestScore, nearestCoinScore } from "../../../../test/support/rush-routes.ts";
import { randomFrom } from "../../../game/random.ts";
import { trialMatch } from "../../../runtime/match.ts";
import { digStretch, LANES, SPIKE } from "./course.ts";
import { raceGame, rushGame } from "./definition.ts";
import { rowOf } from "./rules.ts";

/** A shaft with these rows in its five middle lanes. The first is the fallers' own. */
function shaft(rows, seats = 1) {
  const match = trialMatch(seats > 1 ? raceGame : rushGame, 1, {}, seats);
  const { state } = match;
  state.rows = [...rows, ...Array(30).fill("")].map((row) => `   ${row}`.padEnd(LANES));
  const fall = (count = 1) => {
    for (const end = rowOf(state) + count; rowOf(state) < end && !match.outcome; ) match.advance(match.nextTick);
  };
  const press = (steps, seat = 0) => [...steps].map((move) => match.apply(match.time, { seat, move }));
  return { match, faller: state.fallers[0], fall, press };
}

test("one lane for each row: a second step waits, a third is dropped, and the opposite one cancels it", () => {
  const { faller, fall, press } = shaft(["ooooo", "o*ooo"]);
  press("LLL");
  expect(faller).toMatchObject({ x: 4, score: 1 });
  fall();
  expect(faller).toMatchObject({ x: 3, score: 12 });
  press("RL");
  fall(2);
  expect(faller.x).toBe(3);
});

test("spikes hurt only from above, and not twice in four rows, and a heart gives back a lost life", () => {
  const { match, faller, fall, press } = shaft([" ^", "  +", " ^", " ^", "", "", " ^", " +", " ^"]);
  press("L");
  expect(faller.x).toBe(5);
  const lives = Array.from({ length: 8 }, () => fall() ?? faller.lives);
  expect(lives).toEqual([3, 2, 2, 2, 2, 2, 3, 2]);
  expect(match.outcome).toBeUndefined();
});

test("in a race each has their own coins, and it ends once the last one falling leads", () => {
  const { match, faller, fall, press } = shaft(["", "  o", "  *", "  ^", "", " *", " o"], 2);
  faller.lives = 1;
  fall();
  press("L", 1);
  fall(4);
  expect([match.instance.status.scores, match.outcome, press("L")]).toEqual([[11, 11], undefined, ["You are out"]]);
  fall();
  expect(match.outcome.places).toEqual([2, 1]);
});

test("however deep, there is a way through that touches no spike", () => {
  const random = randomFrom(1);
  let [lanes, lane] = [[5], 5];
  for (let level = 0; level < 2000; level++) {
    const stretch = digStretch(random, level % 100, lane);
    lane = stretch.lane;
    for (const row of stretch.rows) {
      const open = (x) => x >= 0 && x < LANES && row[x] !== SPIKE;
      lanes = [...new Set(lanes.filter(open).flatMap((x) => [x - 1, x, x + 1].filter(open)))];
    }
    expect(lanes).toContain(lane);
  }
});

test("steering at the nearest coin gets under 70% of the best route, even if spikes cannot stop it", () => {
  for (const seed of [1, 2]) {
    const nearest = nearestCoinScore(seed, 200, { immortal: true, careful: true });
    expect(nearest).toBeGreaterThan(50);
    expect(nearest).toBeLessThan(0.7 * bestScore(seed, 200));
  }
});

test("each pace gets its own result, and a slow newcomer has half a minute and is mid-table", () => {
  const [slow, ordinary, quick] = PACES.map((pace) => spreadOver(7, (seed) => playScript(rushGame, pilot(pace), seed)));
  expect(slow.seconds.least).toBeGreaterThan(30);
  expect(ordinary.score.median).toBeGreaterThan(1.4 * slow.score.median);
  expect(quick.score.median).toBeGreaterThan(1.4 * ordinary.score.median);
  expect([3, 4]).toContain(spreadOver(9, (seed) => playScript(raceGame, pilot("slow"), seed, 6)).place.median);
});
