import { expect, test } from "vitest";
import { checkDeterminism, simulate } from "../../features/plugins/testing.ts";
import { trialMatch } from "../../runtime/match.ts";
import { digitsDefinition } from "./definition.ts";
import { digitsGame } from "./game.ts";
import { accuracy } from "./rules.ts";

test("a digit clears all its copies, and an absent one only counts as a guess", () => {
  const { state, press } = simulate(digitsGame);
  state.line = [3, 1, 3, 3];
  press("3", "9");
  expect(state).toMatchObject({ line: [1], removed: 3, guesses: 2 });
  expect(accuracy(state)).toBe(50);
});

test("the wait is one second at first, and 42 ms after 30 removals", () => {
  const match = trialMatch(digitsDefinition, 1);
  const waits = [match.nextTick];
  for (let removed = 0; removed <= 30; removed++) {
    const now = match.nextTick;
    match.advance(now);
    waits.push(match.nextTick - now);
    match.apply(now, { seat: 0, move: match.state.line[0] });
  }
  expect([...waits.slice(0, 4), waits.at(-1)]).toEqual([1000, 1000, 900, 810, 42]);
});

test("the eleventh digit ends the game", () => {
  const game = simulate(digitsGame);
  game.wait(10_999);
  expect(game.over).toBe(false);
  game.wait(1);
  expect(game.over).toBe(true);
});

test("the same keys give the same game", () => {
  expect(() => checkDeterminism(digitsGame)).not.toThrow();
});
