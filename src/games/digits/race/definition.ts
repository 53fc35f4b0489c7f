import type { RoomsGame } from "../../../features/matches/board.ts";
import { RACE } from "../../../features/matches/races.ts";
import { digitsDefinition } from "../definition.ts";
import { digitsGame } from "../game.ts";
import { raceBot } from "./bot.ts";
import { isIn, raceRules, type State } from "./rules.ts";
import { drawRace } from "./view.ts";

export const raceDefinition: RoomsGame<State, number> = {
  ...RACE,
  ...raceRules,
  game: digitsGame.id,
  title: "Digits race",
  hints: digitsGame.hints,
  pad: digitsDefinition.pad,
  moveShape: digitsDefinition.moveShape,
  help: [
    "Everybody gets the same digits, ever faster. Type one to clear all its copies. You are out when a digit finds no place, and the last one left wins.",
    "Clear two copies at once to close one of your rival's places for four seconds, or three to close two. A digit that is not there closes one of your own.",
  ],
  key: (key, { racers }, _cursor, seat) => (racers[seat] && isIn(racers[seat]) ? digitsGame.key(key) : undefined),
  hasFinished: ({ racers }, seat) => !racers[seat] || !isIn(racers[seat]),
  bot: raceBot,
  draw: drawRace,
};
