import type { SoloGame } from "../../game/api.ts";
import { type RandomState, seedRandom } from "../../game/random.ts";
import type { Rules } from "../../game/rules.ts";
import { asStored, expectAnswer, type Guard, randomOf, startState } from "./calls.ts";

/** It fits the column in both databases. */
const MAX_SCORE = 2_000_000_000;

export type NoSetup = Record<string, never>;

/** The game's answers are kept beside its state, so that asking for them, as a shutdown does, cannot fail. */
export interface SoloState<State> {
  readonly own: State;
  readonly random: RandomState;
  nextTick: number;
  over: boolean;
  score: number;
}

export function soloRules<State, Move>(
  game: SoloGame<State, Move>,
  guard: Guard,
): Rules<NoSetup, SoloState<State>, Move> {
  const judge = (state: SoloState<State>): void => {
    state.over = Boolean(guard("isOver", () => game.isOver(state.own)));
    state.score = guard("score", () => {
      const score = game.score(state.own);
      const fits = Number.isInteger(score) && score >= 0 && score <= MAX_SCORE;
      expectAnswer(fits, "a whole number from 0 to two thousand million", score);
      return score;
    });
  };
  const schedule = (state: SoloState<State>): void => {
    state.nextTick += guard("interval", () => {
      const interval = game.interval ? game.interval(state.own) : Infinity;
      expectAnswer(typeof interval === "number" && !Number.isNaN(interval), "a number of milliseconds", interval);
      return Math.max(1, Math.round(interval));
    });
  };
  return {
    id: game.id,
    version: game.version,
    start(_setup, seed) {
      const random = seedRandom(seed);
      const state = { own: startState(game, randomOf(random), guard), random, nextTick: 0, over: false, score: 0 };
      judge(state);
      schedule(state);
      return state;
    },
    move(state, move) {
      // The game gets a copy, which it may keep and change. A move that it refuses is recorded all the same if it has
      // used up a random number, since the replay must use that up too.
      let drew = false;
      const random = randomOf(state.random, () => {
        drew = true;
      });
      if (guard("move", () => game.move(state.own, asStored(move) as Move, random)) === false && !drew) return false;
      judge(state);
      return true;
    },
    nextTick: (state) => state.nextTick,
    tick(state) {
      guard("tick", () => game.tick?.(state.own, randomOf(state.random)));
      judge(state);
      schedule(state);
    },
    isOver: (state) => state.over,
  };
}
