import type { GameEntry } from "../../features/catalog/game-entry.ts";
import { defineMapLibraryAdmin } from "../../features/maps/map-library.ts";
import { mapModeration } from "../../features/maps/map-moderation.ts";
import { joinRoom } from "../../features/matches/live.ts";
import { arenaMode, firstArenaMode } from "./arena/mode.ts";
import { arenaShowcase } from "./arena/showcase.ts";
import { battleMode } from "./battle/mode.ts";
import { snakeBots } from "./battle/support.ts";
import { classicCommand } from "./classic/command.ts";
import { classicMode } from "./classic/mode.ts";
import { defineSnakeCommands } from "./commands.ts";
import { snakeEvents } from "./events.ts";
import { levelEditor } from "./level-editor.ts";
import { LEVELS } from "./levels/map-type.ts";
import { levelMode } from "./levels/mode.ts";
import { snakeLobby } from "./lobby.ts";
import { snakePreview } from "./preview.ts";

export const snake: GameEntry = {
  id: "snake",
  title: "Snake",
  tagline: "Eat, grow, and never bite yourself.",
  color: "green",
  modes: [classicMode, levelMode, firstArenaMode, arenaMode, battleMode],
  events: snakeEvents,
  bots: snakeBots,
  mainSetting: "classic",
  mapEditor: levelEditor,
  preview: snakePreview,
  showcase: arenaShowcase,
  open: (session) => snakeLobby(session, snake),
  join: (session, room, watch) => joinRoom(session, arenaMode, room, Number(!watch)),
  // Its usage line is fixed to the letter, so commander has no part in it.
  shortCommands: { snake: { run: classicCommand } },
  moderation: mapModeration(LEVELS),
  administer: (admin, session) => defineMapLibraryAdmin(admin, session, LEVELS),
  define: defineSnakeCommands,
};
