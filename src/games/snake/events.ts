import { type EventGame, plainEvent } from "../../features/events/event-game.ts";
import { arenaGame } from "./arena/definition.ts";
import { chooseRound, type SoloOptions, soloOptions } from "./choice.ts";
import { classicGame } from "./classic/definition.ts";
import { levelGame } from "./levels/definition.ts";

const solo: EventGame<SoloOptions> = {
  id: "snake",
  title: "Snake",
  options: soloOptions,
  async prepare(session, options) {
    const choice = await chooseRound(session, options);
    return "classic" in choice
      ? { definition: classicGame, setup: choice.classic.setup }
      : { definition: levelGame, setup: choice.level.setup, map: choice.level.table.map };
  },
};

export const snakeEvents: readonly EventGame[] = [solo, plainEvent(arenaGame)];
