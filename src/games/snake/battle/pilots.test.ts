import { expect, test } from "vitest";
import { trialMatch } from "../../../runtime/match.ts";
import { battleGame } from "./definition.ts";
import { makePilot } from "./pilots.ts";
import { winnerOf } from "./rules.ts";

/** Until the end, or the first snake's. */
function battle(ruleset, side, names, seed, turns = Infinity) {
  const match = trialMatch(battleGame, seed, { ruleset, width: side, height: side }, names.length);
  const { state } = match;
  const pilots = names.map((name, seat) => makePilot(name, seed + seat));
  while (!match.outcome && !state.position.snakes[0].out && state.turn < turns) {
    for (const seat of match.turn)
      match.apply(match.time, { seat, move: pilots[seat](state.ground, state.position, seat) });
    match.advance(match.nextTick);
  }
  return state;
}

test.each([
  ["greedy", "random", "standard", 20, 13],
  ["smart", "greedy", "standard", 4, 4],
  ["smart", "greedy", "wrapped", 2, 2],
  ["smart", "greedy", "constrictor", 4, 3],
])("%s is a rung above %s by the %s rules", (better, worse, ruleset, games, least) => {
  const winners = Array.from({ length: games }, (_, game) => winnerOf(battle(ruleset, 7, [better, worse], game + 1)));
  expect(winners.filter((seat) => seat === 0).length).toBeGreaterThanOrEqual(least);
});

test("smart outlasts its first health among eight on the largest board", () => {
  const [smart] = battle("standard", 25, ["smart", ...Array(7).fill("greedy")], 1, 120).position.snakes;
  expect(smart.out).toBeUndefined();
  expect(smart.body.length).toBeGreaterThan(4);
});

/** Cells are written as 10 * y + x. */
function smartMove(food, ...snakes) {
  const ground = { ruleset: "standard", width: 10, height: 10, hazards: [], hazardDamage: 0 };
  return makePilot("smart", 1)(ground, { food, snakes: snakes.map((snake) => ({ health: 90, ...snake })) }, 0);
}

test("smart leaves food to a snake that is as long, also in a crowd", () => {
  const smart = { body: [54, 53, 52] };
  expect(smartMove([55], smart, { body: [56, 57, 58] })).not.toBe("R");
  expect(smartMove([55], smart, { body: [34, 24, 14] }, { body: [56, 57, 58] })).toBe("U");
  expect(smartMove([55], { body: [54, 53, 52, 51] }, { body: [56, 57, 58] })).toBe("R");
});

test("smart shuts a snake in against the wall", () => {
  expect(smartMove([], { body: [16, 15, 14, 13, 12, 11] }, { body: [4, 3, 2, 1, 0, 10, 20] })).toBe("D");
});

test("alone, smart takes the only way to food that its health allows", () => {
  expect(smartMove([51], { health: 4, body: [55, 45, 35] })).toBe("L");
});
