import type { Random } from "../../../game/api.ts";
import { addDigit, CAPACITY, type State as ClassicState, clear, start as startClassic } from "../rules.ts";

/** So many hits in a row open a closed place again. */
export const RUN = 5;

export interface State extends ClassicState {
  /** Hits since the last miss, or since a place was opened. */
  run: number;
  arrived: number;
}

/** 1.2 digits a second at first, and one more a second for every 150 that have come. Playing well does not hurry it. */
function waitAfter(arrived: number): number {
  return 150_000 / (180 + arrived);
}

export function start(): State {
  return { ...startClassic(), wait: waitAfter(0), run: 0, arrived: 0 };
}

export function guess(state: State, digit: number): void {
  if (clear(state, digit) === 0) {
    state.places--;
    state.run = 0;
  } else if (state.places < CAPACITY && ++state.run === RUN) {
    state.places++;
    state.run = 0;
  }
}

export function arrive(state: State, random: Random): void {
  addDigit(state, random);
  state.wait = waitAfter(++state.arrived);
}

export function isOver({ line, places }: State): boolean {
  return line.length > places || places === 0;
}
