import type { GameEntry } from "../../features/catalog/game-entry.ts";
import { previewOf } from "../../features/catalog/preview.ts";
import { plainEvent } from "../../features/events/event-game.ts";
import { defineMapLibraryAdmin } from "../../features/maps/map-library.ts";
import { mapModeration } from "../../features/maps/map-moderation.ts";
import { raceShowcase } from "../../features/matches/races.ts";
import { joinRoom } from "../../features/matches/rooms.ts";
import { defineMapCommands } from "./commands.ts";
import { coinfallGame } from "./definition.ts";
import { coinfallEvent } from "./events.ts";
import { coinfallLobby } from "./lobby.ts";
import { mapEditor } from "./map-editor.ts";
import { MAPS } from "./map-type.ts";
import { rushDemo } from "./rush/bot.ts";
import { defineRushCommands } from "./rush/commands.ts";
import { raceGame, rushGame } from "./rush/definition.ts";
import { rushLobby } from "./rush/lobby.ts";
import { drawShaft } from "./rush/view.ts";
import { STARTER_MAPS } from "./starter-maps.ts";
import { coinfallStorage } from "./storage.ts";

export const coinfall: GameEntry = {
  id: "coinfall",
  title: "Coinfall",
  tagline: "Fall, steer, and catch every coin.",
  color: "yellow",
  definitions: [coinfallGame, rushGame, raceGame],
  events: [coinfallEvent, plainEvent(rushGame), plainEvent(raceGame)],
  mainSetting: STARTER_MAPS[0]?.name,
  moderation: mapModeration(MAPS),
  administer: (admin, session) => defineMapLibraryAdmin(admin, session, MAPS),
  storage: coinfallStorage,
  preview: () => previewOf({ ...rushGame, demo: rushDemo }, { warmUp: 15, draw: drawShaft }),
  shortCommands: {
    game: { define: (program, session) => defineMapCommands(program.description("Coinfall and its maps."), session) },
  },
  mapEditor: mapEditor,
  showcase: raceShowcase(raceGame, "Coinfall"),
  open: (session) => rushLobby(session, coinfall),
  join: (session, room, watch) => joinRoom(session, raceGame, room, Number(!watch)),

  define(command, session) {
    command.action(() => coinfallLobby(session, coinfall));
    defineMapCommands(command, session);
    defineRushCommands(command, session);
  },
};
