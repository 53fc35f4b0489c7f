import { expect, test } from "vitest";
import { accuracy, digitsRules as rules } from "./rules.ts";

test("a digit clears all its copies, and an absent one only counts as a guess", () => {
  const state = { ...rules.start({}, 1), line: [3, 1, 3, 3] };
  rules.move(state, 3, 0);
  rules.move(state, 9, 0);
  expect(state).toMatchObject({ line: [1], removed: 3, guesses: 2 });
  expect(accuracy(state)).toBe(50);
});

test("the wait is one second at first, and 42 ms after 30 removals", () => {
  const state = rules.start({}, 1);
  const waits = [rules.nextTick(state)];
  for (let removed = 0; removed <= 30; removed++) {
    const now = rules.nextTick(state);
    rules.tick(state);
    waits.push(rules.nextTick(state) - now);
    rules.move(state, state.line[0], now);
  }
  expect([...waits.slice(0, 4), waits.at(-1)]).toEqual([1000, 1000, 900, 810, 42]);
});

test("the eleventh digit ends the game", () => {
  const state = rules.start({}, 1);
  for (let count = 0; count < 10; count++) rules.tick(state);
  expect(rules.isOver(state)).toBe(false);
  rules.tick(state);
  expect(rules.isOver(state)).toBe(true);
});
