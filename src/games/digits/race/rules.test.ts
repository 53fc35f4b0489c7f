import { expect, test } from "vitest";
import { PACES, playScript, spreadOver, typist } from "../../../../test/support/paces.ts";
import { trialMatch } from "../../../runtime/match.ts";
import { raceDefinition } from "./definition.ts";

function race(seats) {
  const match = trialMatch(raceDefinition, 1, {}, seats);
  const type = (seat, ...digits) => digits.map((move) => match.apply(match.time, { seat, move }));
  return { match, racers: match.state.racers, type, wait: (time) => match.advance(match.time + time) };
}

test("all get the same digits, whatever they type", () => {
  const [idle, busy] = [race(3), race(3)];
  busy.type(0, 1, 2);
  for (const { wait } of [idle, busy]) wait(8000);
  expect(idle.racers[0].line.length).toBeGreaterThan(5);
  for (const { line } of busy.racers) expect(line).toEqual(idle.racers[0].line);
});

test("copies close up to three of the rival's places, a miss closes one's own, and all open after four seconds", () => {
  const { racers, type, wait } = race(2);
  const places = () => racers.map((racer) => racer.places);
  racers[0].line = [1, 2, 2, 3, 3, 3, 4, 4];
  const after = [1, 2, 3, 4, 9].map((digit) => type(0, digit) && places().join());
  expect(after).toEqual(["10,10", "10,9", "10,7", "10,7", "9,7"]);
  wait(3900);
  expect(places()).toEqual([9, 7]);
  wait(100);
  expect(places()).toEqual([10, 10]);
});

test("only a new digit puts somebody out, their attacker moves on, and the last one left wins", () => {
  const { match, racers, type, wait } = race(3);
  const second = racers[0].rival;
  const third = racers[second].rival;
  racers[0].line = [5, 5];
  racers[second].line = Array(10).fill(1);
  type(0, 5);
  expect(racers[second].place).toBeUndefined();
  wait(700);
  expect([racers[second].place, racers[0].rival, type(second, 1)]).toEqual([3, third, ["You are out"]]);
  racers[0].line = Array(10).fill(1);
  wait(1300);
  expect(match.outcome).toMatchObject({ winner: third, reason: "the last one left" });
  expect([third, 0, second].map((seat) => match.outcome.places[seat])).toEqual([1, 2, 3]);
});

test("two who go out on one digit are parted by the places that they closed", () => {
  const [even, uneven] = [race(2), race(2)];
  uneven.racers[1].line = [7, 7];
  uneven.type(1, 7);
  for (const { wait } of [even, uneven]) wait(20_000);
  expect([even.match.outcome.places, uneven.match.outcome.places]).toEqual([
    [1, 1],
    [2, 1],
  ]);
});

test("each pace gets its own result, a slow newcomer is mid-table, and mashing loses at once", () => {
  const isIn = ({ racers }, seat) => !racers[seat].place;
  const measure = (script) => spreadOver(7, (seed) => playScript(raceDefinition, script, seed, 6, isIn));
  const [slow, ordinary, quick] = PACES.map((pace) => measure(typist(pace)));
  expect(slow.seconds.least).toBeGreaterThan(30);
  expect([3, 4]).toContain(slow.place.median);
  expect(ordinary.score.median).toBeGreaterThan(1.4 * slow.score.median);
  expect(quick.place.most).toBe(1);
  for (const { round } of [slow, ordinary, quick]) expect(round.median).toBeGreaterThan(60);
  expect(measure(({ steps }) => steps % 10).place.least).toBe(6);
});

test("a race of perfect players ends after two minutes", () => {
  const { match, racers, type, wait } = race(2);
  while (!match.outcome) {
    for (const seat of [0, 1]) type(seat, ...racers[seat].line);
    wait(100);
  }
  expect(match.time).toBe(120_000);
});
