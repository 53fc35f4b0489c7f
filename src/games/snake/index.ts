import type { Game } from "../../play/game.ts";
import { defineMapLibraryAdmin } from "../../play/map-library.ts";
import { arenaMode } from "./arena/mode.ts";
import { joinArena } from "./arena/play.ts";
import { classicMode } from "./classic/mode.ts";
import { defineSnakeCommands } from "./commands.ts";
import { LEVELS } from "./levels/map-type.ts";
import { levelMode } from "./levels/mode.ts";
import { snakeLobby } from "./lobby.ts";
import { snakePreview } from "./preview.ts";
import { snakeWorkshop } from "./workshop.ts";

export const snake: Game = {
  id: "snake",
  title: "Snake",
  tagline: "Eat, grow, and never bite yourself.",
  color: "green",
  modes: [classicMode, levelMode, arenaMode],
  mainSetting: "classic",
  workshop: snakeWorkshop,
  preview: snakePreview,
  open: (session) => snakeLobby(session, snake),
  join: joinArena,
  administer: (admin, session) => defineMapLibraryAdmin(admin, session, LEVELS),
  define: defineSnakeCommands,
};
