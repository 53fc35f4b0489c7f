import { readFileSync } from "node:fs";
import fc from "fast-check";
import { expect, test } from "vitest";
import { trialMatch } from "../../../runtime/match.ts";
import { battleGame } from "./definition.ts";
import { makePilot } from "./pilots.ts";
import { playTurn, RULESETS } from "./turn.ts";

const HEADINGS = { up: "U", down: "D", left: "L", right: "R" };

/** A turn in the format of the public recordings. */
function play({ rules = "standard", size = 7, hazardDamage = 14, hazards = [], food = [], snakes }) {
  const cells = (points) => points.map(([x, y]) => y * size + x);
  const points = (list) => list.map((cell) => [cell % size, Math.floor(cell / size)]);
  const ground = { ruleset: rules, width: size, height: size, hazardDamage, hazards: cells(hazards) };
  const position = {
    food: cells(food),
    snakes: snakes.map(({ health = 50, body }) => ({ health, body: cells(body) })),
  };
  const after = playTurn(
    ground,
    position,
    snakes.map(({ move }) => HEADINGS[move]),
  );
  return {
    snakesAfter: after.snakes.map(({ out, health, body }) => (out ? { out } : { health, body: points(body) })),
    foodAfter: points(after.food),
  };
}

const row = (y, ...xs) => xs.map((x) => [x, y]);

test.runIf(process.env.BATTLESNAKE_STEPS)("every recorded turn of the official engine comes out the same", () => {
  const turns = readFileSync(process.env.BATTLESNAKE_STEPS, "utf8")
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
  expect(turns).toHaveLength(600);
  for (const turn of turns)
    expect(play(turn), JSON.stringify(turn)).toEqual({ snakesAfter: turn.snakesAfter, foodAfter: turn.foodAfter });
});

test("food saves a starving snake and doubles its tail, and head to head only the strictly longest lives", () => {
  const left = { health: 1, body: row(3, 2, 1, 0), move: "right" };
  expect(play({ food: [[3, 3]], hazards: [[3, 3]], snakes: [left] })).toEqual({
    snakesAfter: [{ health: 100, body: row(3, 3, 2, 1, 1) }],
    foodAfter: [],
  });
  const ends = (...snakes) => play({ snakes }).snakesAfter.map(({ out }) => out);
  const right = { body: row(3, 4, 5, 6), move: "none" };
  expect(ends(left, right)).toEqual(["out-of-health", undefined]);
  expect(ends({ ...left, health: 9 }, right)).toEqual(["head-collision", "head-collision"]);
  expect(ends({ ...left, health: 9 }, { ...right, body: row(3, 4, 5, 6, 6) })).toEqual(["head-collision", undefined]);
});

test("snakes start apart on three stacked cells, and there is always food, on a free cell", () => {
  const side = fc.integer({ min: 7, max: 25 });
  fc.assert(
    fc.property(
      fc.constantFrom(...RULESETS),
      side,
      side,
      fc.integer({ min: 1, max: 8 }),
      fc.nat(),
      (ruleset, width, height, count, seed) => {
        const match = trialMatch(battleGame, seed, { ruleset, width, height }, count);
        const { state } = match;
        expect(new Set(state.position.snakes.flatMap(({ body }) => body)).size).toBe(count);
        const pilot = makePilot("greedy", seed);
        while (!match.outcome && state.turn < 40) {
          const { food, snakes } = state.position;
          expect(food.length > 0).toBe(ruleset !== "constrictor");
          expect(food.filter((cell) => snakes.some(({ out, body }) => !out && body.includes(cell)))).toEqual([]);
          for (const seat of match.turn)
            match.apply(match.time, { seat, move: pilot(state.ground, state.position, seat) });
          match.advance(match.nextTick);
        }
      },
    ),
    { numRuns: 30 },
  );
});

test("snakes that are alive after 10,000 turns have drawn", () => {
  const { state } = trialMatch(battleGame, 1, { ruleset: "standard", width: 11, height: 11 }, 2);
  expect([9999, 10_000].map((turn) => battleGame.result({ ...state, turn }))).toEqual([undefined, { ending: "time" }]);
});
