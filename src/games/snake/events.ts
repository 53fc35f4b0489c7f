import { Option } from "commander";
import { wholeNumber } from "../../features/commands/options.ts";
import { type EventGame, plainEvent } from "../../features/events/event-game.ts";
import { arenaMode, MAX_SECONDS, ROUND_SECONDS } from "./arena/mode.ts";
import { chooseRound, type SoloOptions, soloOptions } from "./choice.ts";
import { classicMode } from "./classic/mode.ts";
import { levelMode } from "./levels/mode.ts";

const solo: EventGame<SoloOptions> = {
  id: "snake",
  title: "Snake",
  options: soloOptions,
  async prepare(session, options) {
    const choice = await chooseRound(session, options);
    return "classic" in choice
      ? { mode: classicMode, setup: choice.classic.setup }
      : { mode: levelMode, setup: choice.level.setup, map: choice.level.table.map };
  },
};

const arena = plainEvent({ id: "snake-arena", title: arenaMode.title }, arenaMode, () => [
  new Option("--seconds <n>", "the length of a heat").argParser(wholeNumber(1, MAX_SECONDS)).default(ROUND_SECONDS),
]);

export const snakeEvents: readonly EventGame[] = [solo, arena];
