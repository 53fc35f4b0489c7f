import * as z from "zod/mini";
import type { Round, SoloMode } from "../../play/solo-mode.ts";
import { keyName } from "../../terminal/input.ts";
import { accuracy, digitsRules, type Setup, type State } from "./rules.ts";
import { drawDigits } from "./view.ts";

export const digitsMode: SoloMode<Setup, State, number> = {
  rules: digitsRules,
  setupShape: z.record(z.string(), z.never()),
  moveShape: z.int().check(z.gte(0), z.lte(9)),
  draw: drawDigits,
  hints: [["0-9", "clear a digit"]],
  help: [
    "Digits line up, one after another. Type a digit to clear all its copies.",
    "Each one that you remove makes the next come sooner. The line holds ten; an eleventh ends the game.",
  ],
  pad: { kind: "digits" },
  chimes: false,
  moveFor: (input) => (/^\d$/.test(keyName(input)) ? Number(keyName(input)) : undefined),
  score: (state) => state.removed,
  verdict: (state) => ["GAME OVER", `Guesses ${state.guesses} · Accuracy ${accuracy(state)}%`],
};

export function digitsRound(seed?: number): Round<Setup> {
  const setting = seed === undefined ? "classic" : `classic, seed ${seed}`;
  return { setup: {}, table: { game: "digits", setting }, seed, sudden: true };
}
