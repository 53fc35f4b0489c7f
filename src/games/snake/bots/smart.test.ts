import fc from "fast-check";
import { expect, test } from "vitest";
import { parseSize } from "../choice.ts";
import { HEADINGS, neighbour } from "../field.ts";
import { playGame } from "./bot-worker.ts";
import { lanesOf } from "./lanes.ts";
import { Run } from "./run.ts";

const courseOf = (rows, columns) => ({ board: parseSize(`${rows}x${columns}`), grows: true });
const play = (bot, rows, columns, seed) => playGame({ bot, course: courseOf(rows, columns), seed, traced: false });
const sides = fc
  .tuple(fc.integer({ min: 2, max: 9 }), fc.integer({ min: 2, max: 9 }))
  .filter(([rows, columns]) => (rows * columns) % 2 === 0);

test("a snake that takes any free lane is never trapped", () => {
  fc.assert(
    fc.property(sides, fc.nat(), fc.infiniteStream(fc.boolean()), ([rows, columns], seed, choices) => {
      const run = new Run(courseOf(rows, columns), seed);
      const { state } = run;
      const lanes = lanesOf(state);
      for (let step = 0; step < 500 && !run.over; step++) {
        const free = [0, 1]
          .map((way) => lanes[2 * state.body.head + way])
          .filter((cell) => cell === state.body.tail || !state.body.includes(cell));
        const next = free.at(-Number(choices.next().value));
        run.step(HEADINGS.find((heading) => neighbour(state, state.body.head, heading) === next));
        expect([state.body.head, state.outcome === "crashed"]).toEqual([next, false]);
      }
    }),
    { numRuns: 60 },
  );
});

test("smart fills any board that has a round trip", () => {
  fc.assert(
    fc.property(sides, fc.nat(), ([rows, columns], seed) => play("smart", rows, columns, seed).won),
    { numRuns: 60 },
  );
});

test.each([
  [3, 3],
  [5, 7],
  [9, 9],
])("on %i x %i, which has none, it ends with at most one cell to spare", (rows, columns) => {
  for (let seed = 1; seed <= 10; seed++)
    expect(play("smart", rows, columns, seed).score).toBeGreaterThanOrEqual(rows * columns - 2);
});

test("greedy beats random, and every game ends, in a corridor too", () => {
  expect(play("greedy", 20, 20, 1).score / play("greedy", 20, 20, 1).steps).toBeGreaterThan(
    (5 * play("random", 20, 20, 1).score) / play("random", 20, 20, 1).steps,
  );
  for (const bot of ["random", "greedy", "smart"])
    expect([play(bot, 1, 1, 1).won, play(bot, 1, 9, 1).steps < 2000]).toEqual([true, true]);
});
