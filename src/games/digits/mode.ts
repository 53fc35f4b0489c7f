import * as z from "zod/mini";
import { unguarded } from "../../play/outside/calls.ts";
import { roundOf, soloModeOf } from "../../play/outside/solo-mode.ts";
import type { NoSetup, SoloState } from "../../play/outside/solo-rules.ts";
import type { Result, Round, SoloMode } from "../../play/solo-mode.ts";
import { digitsGame } from "./game.ts";
import type { State } from "./rules.ts";

export type DigitsRound = Round<NoSetup, SoloState<State>>;
export type DigitsResult = Result<SoloState<State>>;

export const digitsMode: SoloMode<NoSetup, SoloState<State>, number> = {
  ...soloModeOf(digitsGame, unguarded),
  moveShape: z.int().check(z.gte(0), z.lte(9)),
};

export function digitsRound(seed?: number): DigitsRound {
  return { ...roundOf(digitsGame, seed), sudden: true };
}
