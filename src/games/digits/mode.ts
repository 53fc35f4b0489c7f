import * as z from "zod/mini";
import { unguarded } from "../../features/plugins/calls.ts";
import { roundOf, soloModeOf } from "../../features/plugins/solo-mode.ts";
import type { NoSetup, SoloState } from "../../features/plugins/solo-rules.ts";
import { dailyChallenge } from "../../features/solo/daily.ts";
import type { SoloConfig, SoloMode, SoloResult } from "../../features/solo/solo-mode.ts";
import { enduranceGame } from "./endurance/game.ts";
import { digitsGame } from "./game.ts";
import type { State } from "./rules.ts";

export type DigitsMode = SoloMode<NoSetup, SoloState<State>, number>;
export type DigitsRound = SoloConfig<NoSetup, SoloState<State>>;
export type DigitsResult = SoloResult<SoloState<State>>;

export const digitsMode: DigitsMode = {
  ...soloModeOf(digitsGame, unguarded),
  moveShape: z.int().check(z.gte(0), z.lte(9)),
};

export const enduranceMode: DigitsMode = { ...soloModeOf(enduranceGame, unguarded), moveShape: digitsMode.moveShape };

export function digitsRound(seed?: number): DigitsRound {
  return { ...roundOf(digitsGame, seed), sudden: true };
}

export function enduranceRound(seed?: number): DigitsRound {
  const setting = seed === undefined ? "endurance" : `endurance, seed ${seed}`;
  return { setup: {}, table: { game: digitsGame.id, setting }, seed, sudden: true };
}

/** It is played as endurance. */
export const dailyRound = dailyChallenge<NoSetup>(digitsGame.id, () => ({ setup: {}, sudden: true }));
