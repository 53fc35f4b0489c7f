import type { Random } from "../../../game/api.ts";
import type { Rules } from "../../../runtime/definition.ts";
import { CAPACITY, clear, type State as Line, start as startLine } from "../rules.ts";

export const TICK = 100;
/** In ticks: the longest race, and how long a place stays closed. */
export const LAST_STEP = 1200;
const CLOSED_STEPS = 40;
/** A rival cannot close more places than this. Misses can. */
const MOST_BURDENS = 3;

export interface Racer extends Line {
  /** For each closed place, the step on which it opens again. */
  closed: number[];
  /** The seat that its good clears burden. The racers form a ring, so each has one attacker too. */
  rival: number;
  /** How many digits it has outlasted, which is its score, and how many places of rivals it has closed. */
  lasted: number;
  sent: number;
  /** The steps of its last guess, and of the last burden that it got. */
  guessedAt: number;
  burdenedAt: number;
  /** Once it is out, where it came. */
  place: number | undefined;
}

export interface State {
  readonly racers: readonly Racer[];
  steps: number;
  /** The share of the next digit that has come. */
  due: number;
}

/** Digits a second: 0.8 at first, 2.3 after a minute, and 5.2 at the end. */
export function paceAt(steps: number): number {
  const minutes = steps / 600;
  return 0.8 + 0.8 * minutes + 0.7 * minutes * minutes;
}

export function isIn({ place }: Racer): boolean {
  return place === undefined;
}

function setClosed(racer: Racer, closed: number[]): void {
  racer.closed = closed;
  racer.places = Math.max(0, CAPACITY - closed.length);
}

/** Only a new digit puts anybody out, so there is always a moment to answer a burden. */
function arrive({ racers }: State, digit: number): void {
  const running = racers.filter(isIn);
  const full = running.filter(({ line, places }) => line.length >= places);
  for (const racer of running) {
    if (full.includes(racer)) racer.place = running.length - full.length + 1;
    else {
      racer.line.push(digit);
      racer.lasted++;
    }
  }
  for (const racer of racers.filter(isIn))
    for (let rival = racers[racer.rival]; rival && !isIn(rival); rival = racers[racer.rival]) racer.rival = rival.rival;
}

export const raceRules = {
  id: "digits-race",
  version: 1,

  start(random: Random, { seats }: { readonly seats: number }): State {
    const ring = random.shuffle([...Array(seats).keys()]);
    const racers = Array.from({ length: seats }, (_, seat) => ({
      ...startLine(),
      closed: [],
      rival: ring[(ring.indexOf(seat) + 1) % seats] ?? seat,
      lasted: 0,
      sent: 0,
      guessedAt: 0,
      burdenedAt: 0,
      place: undefined,
    }));
    return { racers, steps: 0, due: 0.5 };
  },

  move({ racers, steps }, digit, _random, seat) {
    const racer = racers[seat];
    const rival = racer && racers[racer.rival];
    if (!racer || !rival || !isIn(racer)) return "You are out";
    const removed = clear(racer, digit);
    racer.guessedAt = steps;
    if (removed === 0 && racer.places > 0) setClosed(racer, [...racer.closed, steps + CLOSED_STEPS]);
    for (let copy = 1; copy < removed && rival.closed.length < MOST_BURDENS; copy++) {
      setClosed(rival, [...rival.closed, steps + CLOSED_STEPS]);
      rival.burdenedAt = steps;
      racer.sent++;
    }
    return true;
  },

  interval: () => TICK,

  tick(state, random) {
    const steps = ++state.steps;
    for (const racer of state.racers.filter(isIn))
      setClosed(
        racer,
        racer.closed.filter((opens) => opens > steps),
      );
    state.due += (paceAt(steps) * TICK) / 1000;
    if (state.due < 1) return;
    state.due--;
    arrive(state, random.int(10));
  },

  /** Among the last, who may go out on one digit or last to the end, it is won by whoever has closed the most places. */
  result({ racers, steps }) {
    if (racers.filter(isIn).length > 1 && steps < LAST_STEP) return undefined;
    const last = racers.filter(({ place = 1 }) => place === 1);
    const most = Math.max(...last.map(({ sent }) => sent));
    const [winner, ...tied] = last.filter(({ sent }) => sent === most);
    if (!winner || tied.length > 0) return {};
    return { winner: racers.indexOf(winner), reason: last.length > 1 ? "the most places closed" : "the last one left" };
  },

  score: ({ racers }, seat) => racers[seat]?.lasted ?? 0,
} satisfies Omit<Rules<State, number, unknown>, "seats">;
