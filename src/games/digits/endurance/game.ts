import type { SoloGame } from "../../../game/api.ts";
import { digitsGame } from "../game.ts";
import { arrive, guess, isOver, RUN, type State, start } from "./rules.ts";
import { drawEndurance } from "./view.ts";

export const enduranceGame: SoloGame<State, number> = {
  ...digitsGame,
  id: "digits-endurance",
  version: 1,
  title: "Digits endurance",
  help: [
    "Type a digit to clear all its copies. The digits come slowly faster, and the game ends when one has no place.",
    `Typing a digit that is not there closes one of the ten places. ${RUN} hits in a row open it again.`,
  ],
  start,
  move: guess,
  tick: arrive,
  isOver,
  draw: drawEndurance,
};
