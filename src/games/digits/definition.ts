import * as z from "zod/mini";
import { dailyChallenge } from "../../features/solo/daily.ts";
import type { SoloConfig, SoloResult } from "../../features/solo/solo-config.ts";
import { roundOf } from "../../features/solo/solo-config.ts";
import type { GameDefinition } from "../../runtime/definition.ts";
import { settingOf } from "../../runtime/options.ts";
import { soloDefinition } from "../../runtime/short-forms.ts";
import { enduranceGame } from "./endurance/game.ts";
import { digitsGame } from "./game.ts";
import type { State } from "./rules.ts";

export type DigitsDefinition = GameDefinition<State, number>;
export type DigitsRound = SoloConfig<unknown, State>;
export type DigitsResult = SoloResult<State>;

const moveShape = z.int().check(z.gte(0), z.lte(9));

export const digitsDefinition: DigitsDefinition = { ...soloDefinition(digitsGame), moveShape };
export const enduranceDefinition: DigitsDefinition = {
  ...soloDefinition(enduranceGame),
  game: digitsGame.id,
  moveShape,
};

export function digitsRound(seed?: number): DigitsRound {
  return { ...roundOf(digitsDefinition, {}, seed), sudden: true };
}

export function enduranceRound(seed?: number): DigitsRound {
  const setting = settingOf(enduranceDefinition, "endurance", {}, seed);
  return { setup: {}, table: { game: digitsGame.id, setting }, seed, sudden: true };
}

/** It is played as endurance. */
export const dailyRound = dailyChallenge<unknown>(digitsGame.id, () => ({ setup: {}, sudden: true }));
