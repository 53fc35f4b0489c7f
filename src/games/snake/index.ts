import type { GameEntry } from "../../features/catalog/game-entry.ts";
import { defineMapLibraryAdmin } from "../../features/maps/map-library.ts";
import { mapModeration } from "../../features/maps/map-moderation.ts";
import { joinRoom } from "../../features/matches/rooms.ts";
import { arenaGame, firstArenaGame } from "./arena/definition.ts";
import { arenaShowcase } from "./arena/showcase.ts";
import { battleGame, firstBattleGame } from "./battle/definition.ts";
import { snakeBots } from "./battle/support.ts";
import { classicCommand } from "./classic/command.ts";
import { classicGame } from "./classic/definition.ts";
import { defineSnakeCommands } from "./commands.ts";
import { snakeEvents } from "./events.ts";
import { levelEditor } from "./level-editor.ts";
import { levelGame } from "./levels/definition.ts";
import { LEVELS } from "./levels/map-type.ts";
import { snakeLobby } from "./lobby.ts";
import { snakePreview } from "./preview.ts";

export const snake: GameEntry = {
  id: "snake",
  title: "Snake",
  tagline: "Eat, grow, and never bite yourself.",
  color: "green",
  definitions: [classicGame, levelGame, firstArenaGame, arenaGame, firstBattleGame, battleGame],
  events: snakeEvents,
  bots: snakeBots,
  mainSetting: "classic",
  mapEditor: levelEditor,
  preview: snakePreview,
  showcase: arenaShowcase,
  open: (session) => snakeLobby(session, snake),
  join: (session, room, watch) => joinRoom(session, arenaGame, room, Number(!watch)),
  // Its usage line is fixed to the letter, so commander has no part in it.
  shortCommands: { snake: { run: classicCommand } },
  moderation: mapModeration(LEVELS),
  administer: (admin, session) => defineMapLibraryAdmin(admin, session, LEVELS),
  define: defineSnakeCommands,
};
