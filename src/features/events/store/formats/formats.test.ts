import fc from "fast-check";
import { expect, test } from "vitest";
import { nextRandom, seedRandom } from "../../../../game/random.ts";
import { FORMATS } from "./formats.ts";
import { qualifiersOf } from "./heats.ts";
import { deciderOf, tiesOf } from "./knockout.ts";

const RESULTS = [
  [1, 0],
  [0, 1],
  [1, 0],
  [0, 1],
  [0.5, 0.5],
  [0, 0],
];
const size = fc.oneof(fc.integer({ min: 2, max: 14 }), fc.integer({ min: 2, max: 200 }));
const dice = fc.infiniteStream(fc.nat(9999)).map((stream) => (sides) => stream.next().value % sides);
const check = (...parts) => fc.assert(fc.property(size, fc.noShrink(fc.noBias(dice)), ...parts), { numRuns: 40 });

/** Plays a whole event with random results. With `churn`, people leave between rounds, and come late where they may. */
function playOut(
  name,
  count,
  roll,
  { rounds = FORMATS[name].rounds(count), churn = false, onRound, result, forfeits } = {},
) {
  const format = FORMATS[name];
  const entrants = Array.from({ length: count }, (_, id) => ({ id, active: true }));
  const event = { entrants, fixtures: [], round: 0, rounds, seed: roll(9999) };
  const play = (pairing) => {
    const random =
      name === "heats" ? pairing.entrants.map(() => roll(30)) : pairing.entrants.length === 1 ? [1] : RESULTS[roll(6)];
    event.fixtures.push({ ...pairing, round: event.round, points: result?.(pairing.entrants) ?? random, absent: [] });
  };
  while (event.round < rounds) {
    const pairings = format.pair(event);
    if (pairings.length === 0) break;
    onRound?.(pairings, event);
    event.round++;
    pairings.forEach(play);
    const spoilt = event.fixtures.at(-2);
    if (forfeits) Object.assign(spoilt, { points: [1, 0], absent: [spoilt.entrants[1]] });
    if (name === "knockout")
      for (const decider of tiesOf(event.fixtures, event.round, rounds).map(deciderOf)) decider && play(decider);
    if (churn && roll(2)) entrants[roll(entrants.length)].active = false;
    if (churn && format.admitsLatecomers && roll(2)) entrants.push({ id: entrants.length, active: true });
  }
  return { ...event, standings: format.standings(event) };
}

const keyOf = ({ entrants }) => entrants.toSorted((a, b) => a - b).join();
const balanceOf = (fixtures, id) =>
  fixtures.reduce(
    (sum, { entrants: [first, second] }) => sum + (second === undefined ? 0 : (first === id) - (second === id)),
    0,
  );

function expectSwissPromises({ fixtures, entrants, round }) {
  expect(new Set(fixtures.map(keyOf)).size).toBe(fixtures.length);
  for (let upTo = 1; upTo <= round; upTo++) {
    const sofar = fixtures.filter((fixture) => fixture.round <= upTo);
    expect(Math.max(...entrants.map(({ id }) => Math.abs(balanceOf(sofar, id))))).toBeLessThanOrEqual(2);
  }
}

test("Swiss: all who are in play once a round, no pair or bye comes twice, and first moves stay within 2", () => {
  check((count, roll) => {
    const onRound = (pairings, { entrants }) =>
      expect(pairings.flatMap((one) => one.entrants).sort((a, b) => a - b)).toEqual(
        entrants.filter(({ active }) => active).map(({ id }) => id),
      );
    const rounds = Math.min(count - 1, 7);
    const event = playOut("swiss", count, roll, { churn: true, rounds, onRound });
    expectSwissPromises(event);
    if (count > 24) expect(event.round).toBe(rounds);
  });
});

test("Swiss: equal points meet, unless the rules on first moves forbid it", () => {
  fc.assert(
    fc.property(fc.integer({ min: 1, max: 7 }), fc.noShrink(dice), (rounds, roll) => {
      let forced = false;
      const onRound = (pairings, event) => {
        const points = new Map(FORMATS.swiss.standings(event).map((row) => [row.id, row.points]));
        const unequal = pairings.filter(({ entrants: [a, b] }) => points.get(a) !== points.get(b));
        if (unequal.length === 0 || forced) return;
        const lastTwo = event.fixtures.filter(({ round }) => round >= event.round - 1);
        const isBound = (id) => [event.fixtures, lastTwo].some((games) => Math.abs(balanceOf(games, id)) === 2);
        forced = unequal.some(({ entrants }) => entrants.some(isBound));
        expect(forced).toBe(true);
      };
      const { standings } = playOut("swiss", 2 ** rounds, roll, { onRound, result: () => RESULTS[roll(2)] });
      if (!forced) expect(standings.filter(({ points }) => points === rounds)).toHaveLength(1);
    }),
    { numRuns: 20 },
  );
});

test("Swiss: in a field of 501, no more pairs have unequal points than there are steps between points", () => {
  const random = seedRandom(1);
  const onRound = (pairings, event) => {
    const points = new Map(FORMATS.swiss.standings(event).map((row) => [row.id, row.points]));
    const unequal = pairings.filter(({ entrants: [a, b = a] }) => points.get(a) !== points.get(b));
    expect(pairings).toHaveLength(251);
    expect(unequal.length).toBeLessThan(new Set(points.values()).size);
  };
  expectSwissPromises(playOut("swiss", 501, (sides) => nextRandom(random) % sides, { rounds: 4, onRound }));
});

test("Swiss: a small field gets all its rounds, even as many as there are opponents", () => {
  fc.assert(
    fc.property(fc.integer({ min: 2, max: 8 }), fc.noShrink(dice), (count, roll) => {
      const event = playOut("swiss", count, roll, { rounds: count - 1 + (count % 2) });
      expect(event.round).toBe(event.rounds);
      expectSwissPromises(event);
    }),
    { numRuns: 60 },
  );
});

test("Swiss: equal points are told apart by the opponents' points", () => {
  const games = [
    [1, 0, 1],
    [1, 2, 3],
    [2, 0, 2],
    [2, 3, 1],
  ];
  const fixtures = games.map(([round, ...entrants]) => ({ round, entrants, slot: 0, points: [1, 0], absent: [] }));
  const entrants = [0, 1, 3, 2].map((id) => ({ id, active: true }));
  expect(
    FORMATS.swiss
      .standings({ entrants, fixtures, round: 2 })
      .map(({ id, rank, points, tieBreak }) => [id, rank, points, tieBreak]),
  ).toEqual([
    [0, 1, 2, 1],
    [2, 2, 1, 3],
    [3, 3, 1, 1],
    [1, 4, 0, 3],
  ]);
});

test("Swiss: rounds without a game count in the tie-break as in FIDE's article 16", () => {
  const game = (round, entrants, points, absent = []) => ({ round, slot: 0, entrants, points, absent });
  const fixtures = [
    ...[game(1, [0, 1], [1, 0]), game(1, [2, 3], [0.5, 0.5]), game(1, [4], [1])],
    ...[game(2, [4, 0], [0, 1]), game(2, [2, 1], [1, 0], [1]), game(2, [3], [1])],
    // Entrant 1 is not paired after the forfeit, which counts as a draw for those who met them.
    ...[game(3, [0, 2], [1, 0]), game(3, [3, 4], [1, 0])],
  ];
  const entrants = [0, 1, 2, 3, 4].map((id) => ({ id, active: true }));
  const rows = FORMATS.swiss.standings({ entrants, fixtures, round: 3, over: true });
  expect(rows.map(({ id, points, played, tieBreak }) => [id, points, played, tieBreak])).toEqual([
    [0, 3, 3, 0.5 + 1 + 1.5],
    // The bye is worth their own 2.5 points, but at most a draw for each round.
    [3, 2.5, 2, 1.5 + 1.5 + 1],
    // The forfeit is worth their own 1.5 points, but at most the absentee's 0.5.
    [2, 1.5, 2, 2.5 + 0.5 + 3],
    [4, 1, 2, 1 + 3 + 2.5],
    [1, 0, 1, 3 + 0 + 0],
  ]);
});

test("Swiss: nobody has one seat three times running, nor a bye after a forfeit or a late start", () => {
  fc.assert(
    fc.property(fc.integer({ min: 20, max: 41 }), fc.noShrink(dice), (count, roll) => {
      const onRound = (pairings, { fixtures, round }) => {
        const [bye] = pairings.find(({ entrants }) => entrants.length === 1)?.entrants ?? [];
        const games = fixtures.filter(({ entrants, absent }) => entrants.includes(bye) && absent.length === 0);
        if (bye !== undefined) expect(games.filter(({ entrants }) => entrants.length === 2)).toHaveLength(round);
      };
      const { fixtures, entrants } = playOut("swiss", count, roll, { churn: true, rounds: 6, onRound, forfeits: true });
      for (const { id } of entrants) {
        const games = fixtures.filter((game) => game.entrants.length === 2 && game.entrants.includes(id));
        expect(games.map((game) => game.entrants.indexOf(id)).join("")).not.toMatch(/000|111/);
      }
    }),
    { numRuns: 40 },
  );
});

test("round robin: everybody meets everybody once, at most once a round, with about as many first moves", () => {
  fc.assert(
    fc.property(size, fc.noShrink(dice), (count, roll) => {
      const onRound = (pairings) =>
        expect(new Set(pairings.flatMap(({ entrants }) => entrants)).size).toBe(count - (count % 2));
      const { fixtures } = playOut("round-robin", count, roll, { churn: true, onRound });
      const all = (count * (count - 1)) / 2;
      expect([fixtures.length, new Set(fixtures.map(keyOf)).size]).toEqual([all, all]);
      expect(Math.max(...[0, 1, count - 1].map((id) => Math.abs(balanceOf(fixtures, id))))).toBeLessThanOrEqual(1);
    }),
    { numRuns: 20 },
  );
});

test("knock-out: both move first once, byes go to the best seeds, and one is left", () => {
  check((count, roll) => {
    const result = ({ length }) => (length === 1 ? [1] : RESULTS[roll(5)]);
    const { fixtures, standings, rounds } = playOut("knockout", count, roll, { churn: true, result });
    const ties = Array.from({ length: rounds }, (_, round) => tiesOf(fixtures, round + 1, rounds)).flat();
    const played = ties.filter((tie) => tie.length > 1);
    expect([played.length, standings.filter(({ rank }) => rank === 1).length]).toEqual([count - 1, 1]);
    for (const [first, second] of played) expect(second.entrants).toEqual(first.entrants.toReversed());
    const byes = ties.filter((tie) => tie.length === 1).map(([{ entrants }]) => entrants[0]);
    expect(byes.sort((a, b) => a - b)).toEqual([...Array(2 ** rounds - count).keys()]);
  });
});

test("knock-out: if the better seed always wins, the two best meet in the final", () => {
  check((count, roll) => {
    const result = ([a, b]) => (b === undefined ? [1] : [Number(a < b), Number(b < a)]);
    expect(playOut("knockout", count, roll, { result }).standings.slice(0, 2)).toMatchObject([
      { id: 0, rank: 1 },
      { id: 1, rank: 2 },
    ]);
  });
});

test("heats: groups of up to eight, nobody goes on past a better score of their group, and one final decides", () => {
  check((count, roll) => {
    const onRound = (pairings, event) => {
      const sizes = pairings.map(({ entrants }) => entrants.length);
      expect([Math.max(...sizes) <= 8, Math.max(...sizes) - Math.min(...sizes) <= 1]).toEqual([true, true]);
      const through = qualifiersOf(event, event.round);
      for (const { entrants, points } of event.fixtures.filter(({ round }) => round === event.round)) {
        const scores = (goesOn) =>
          points.filter(
            (_, seat) => event.entrants[entrants[seat]].active && through.includes(entrants[seat]) === goesOn,
          );
        expect(Math.min(...scores(true))).toBeGreaterThanOrEqual(Math.max(...scores(false)));
      }
    };
    const { fixtures, round, standings } = playOut("heats", count, roll, { churn: true, onRound });
    const finals = fixtures.filter((fixture) => fixture.round === round);
    expect([finals.length, standings[0].points]).toEqual([1, Math.max(...finals[0].points)]);
  });
});
