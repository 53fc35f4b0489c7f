import { expect, test } from "vitest";
import { randomFrom } from "../../../game/random.ts";
import { trialMatch } from "../../../runtime/match.ts";
import { digitsDefinition, enduranceDefinition } from "../definition.ts";
import { arrive, guess, isOver, start } from "./rules.ts";

/** Each presses a key `gap` ms after the last, give or take a third, for a line that it saw `reaction` ms ago. */
const PLAYERS = {
  masher: { gap: 80, reaction: 0, slips: 100 },
  sloppy: { gap: 300, reaction: 300, slips: 25 },
  human: { gap: 450, reaction: 400, slips: 4 },
  perfect: { gap: 150, reaction: 0, slips: 0 },
};

function play(game, { gap, reaction, slips }, seed) {
  const match = trialMatch(game, seed);
  const random = randomFrom(seed + 1000);
  /** When each waiting digit came. */
  let arrivals = [];
  for (let time = 0; ; time += gap + random.int(Math.ceil((2 * gap) / 3)) - Math.floor(gap / 3)) {
    while (match.nextTick <= time) {
      arrivals.push(match.nextTick);
      match.advance(match.nextTick);
    }
    if (match.outcome) return { score: match.scoreOf(0), seconds: time / 1000 };
    const { line } = match.state;
    if (slips < 100 && !(arrivals[0] <= time - reaction)) continue;
    const digit = random.int(100) < slips ? random.int(10) : line[0];
    arrivals = arrivals.filter((_, place) => line[place] !== digit);
    match.apply(time, { seat: 0, move: digit });
  }
}

/** The worst, the middle and the best of 21 games. */
function measure(definition, player) {
  const games = Array.from({ length: 21 }, (_, seed) => play(definition, player, seed + 1));
  const spread = (figure) => {
    const sorted = games.map((game) => game[figure]).sort((one, other) => one - other);
    return { least: sorted[0], median: sorted[10], most: sorted[20] };
  };
  return { score: spread("score"), seconds: spread("seconds") };
}

test("aim wins, and a good player lasts minutes", () => {
  const [masher, sloppy, human, perfect] = Object.values(PLAYERS).map((player) => measure(enduranceDefinition, player));
  expect(masher.seconds.most).toBeLessThan(3);
  expect(masher.score.most).toBeLessThan(sloppy.score.least);
  expect(2 * sloppy.score.median).toBeLessThan(human.score.median);
  expect(human.score.most).toBeLessThan(perfect.score.least);
  expect(human.seconds.median).toBeGreaterThan(120);
  expect(perfect.seconds.least).toBeGreaterThan(240);
  expect(perfect.seconds.most).toBeLessThan(600);
  expect(measure(digitsDefinition, PLAYERS.perfect).seconds.most).toBeLessThan(20);
});

test("a miss closes a place, five hits in a row open it, and a line that no longer fits ends the game", () => {
  const state = { ...start(), line: [1, 2, 3, 4, 5, 6, 7, 8] };
  const placesAfter = (digit) => {
    guess(state, digit);
    return state.places;
  };
  expect([0, 1, 2, 0, 3, 4, 5, 6, 7, 8].map(placesAfter)).toEqual([9, 9, 9, 8, 8, 8, 8, 8, 9, 9]);
  state.line = Array(9).fill(1);
  expect(isOver(state)).toBe(false);
  guess(state, 0);
  expect(isOver(state)).toBe(true);
});

test("the pace starts at 1.2 digits a second, and rises by one for every 150", () => {
  const state = start();
  const paces = [];
  for (let count = 0; count <= 300; count++) {
    if (count % 150 === 0) paces.push((1000 / state.wait).toFixed(1));
    arrive(state, { int: () => 0 });
  }
  expect(paces).toEqual(["1.2", "2.2", "3.2"]);
});
