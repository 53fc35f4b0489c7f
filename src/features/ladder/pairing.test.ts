// Whole ladders, with no arcade: the pairing and the rating together, on results that are made up.
import { expect, test } from "vitest";
import { randomFrom } from "../../game/random.ts";
import { connect4Bots } from "../../games/connect4/bots/support.ts";
import { ladderOf } from "./ladders.ts";
import { lineupFor } from "./pairing.ts";
import { NEWCOMER, POINTS, rateGame, ratingOf, rungBelief } from "./store/rating.ts";
import { SETTLING_GAMES } from "./store/standings.ts";

const { rungs } = ladderOf({ id: "connect4", bots: connect4Bots });
const RATING = Object.fromEntries(rungs.map(({ name, rating }) => [name, rating]));
const SEEDS = Array.from({ length: 50 }, (_, seed) => seed);

/** Places a newcomer in a settled class with these ratings. `beats` gets each opponent, as it stood at first. */
function place(seed, ratings, beats) {
  const random = randomFrom(seed);
  const settled = { games: SETTLING_GAMES, due: 0, meetings: {}, pace: 0 };
  const others = [
    ...rungs.map((rung) => ({ ...settled, name: rung.name, ...rungBelief(rung) })),
    ...ratings.map((rating) => ({ ...settled, name: `bot ${rating}`, bot: {}, mu: rating / POINTS, sigma: 3 })),
  ];
  let own = { ...settled, name: "new", bot: {}, ...NEWCOMER, games: 0, due: SETTLING_GAMES };
  while (own.due > 0) {
    const other = lineupFor(own, [...others, own], 2, random).find((one) => one !== own);
    const players = [
      { ...own, place: beats(other) ? 1 : 3 },
      { ...other, place: 2 },
    ];
    own = { ...rateGame(players, rungs)[0], games: own.games + 1, due: own.due - 1 };
  }
  return ratingOf(own);
}

const spread = (from, to) => Array.from({ length: 60 }, (_, index) => from + ((to - from) * index) / 59);

test.each([
  ["beats", true],
  ["loses to", false],
])("a bot that beats medium and loses to hard ends between them, though it %s the whole class", (_how, wins) => {
  for (const seed of SEEDS) {
    const rating = place(seed, spread(300, 2400), (other) => (other.bot ? wins : ratingOf(other) < RATING.hard));
    expect(rating).toBeGreaterThan(RATING.medium);
    expect(rating).toBeLessThan(RATING.hard);
  }
});

test("a newcomer reaches the top or the bottom within its games", () => {
  for (const seed of SEEDS) {
    expect(place(seed, spread(0, 2700), () => true)).toBeGreaterThan(2700);
    expect(place(seed, spread(0, 2700), () => false)).toBeLessThan(0);
  }
});

test("a quick bot never waits for a slow one, and nobody plays a bot that has only just come", () => {
  const bot = (name, pace, games) => ({ name, bot: {}, ...NEWCOMER, games, due: 1, meetings: {}, pace });
  const all = [
    bot("quick", 10, 9),
    bot("peer", 50, 9),
    bot("slow", 30_000, 9),
    bot("slower", 40_000, 9),
    bot("new", 0, 1),
  ];
  const opponentsOf = (own) =>
    new Set(SEEDS.flatMap((seed) => lineupFor(own, all, 2, randomFrom(seed)).map(({ name }) => name)));
  expect(opponentsOf(all[0])).toEqual(new Set(["quick", "peer"]));
  expect(opponentsOf(all[2])).toEqual(new Set(["quick", "peer", "slow", "slower"]));
});
