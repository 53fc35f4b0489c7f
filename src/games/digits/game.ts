// Digits is written as a game from outside would be: this file, its rules and its view use only `ttycade/game`.
import type { SoloGame } from "../../game/api.ts";
import { accuracy, addDigit, CAPACITY, guess, type State, start } from "./rules.ts";
import { drawDigits } from "./view.ts";

export const digitsGame: SoloGame<State, number> = {
  kind: "solo",
  id: "digits",
  version: 1,
  title: "Digits",
  tagline: "Type them away before they pile up.",
  hints: { "0-9": "clear a digit" },
  help: [
    "Digits line up, one after another. Type a digit to clear all its copies.",
    "Each one that you remove makes the next come sooner. The line holds ten; an eleventh ends the game.",
  ],
  pad: "digits",
  start,
  key: (key) => (/^\d$/.test(key) ? Number(key) : undefined),
  move: guess,
  demo: ({ line }, random) => (line.length > 3 && random.int(3) === 0 ? line[0] : undefined),
  interval: (state) => state.wait,
  tick: addDigit,
  isOver: (state) => state.line.length > CAPACITY,
  score: (state) => state.removed,
  summary: (state) => `Guesses ${state.guesses} · Accuracy ${accuracy(state)}%`,
  draw: drawDigits,
};
