import type { GameEntry } from "../../features/catalog/game-entry.ts";
import { previewOf } from "../../features/catalog/preview.ts";
import { plainEvent } from "../../features/events/event-game.ts";
import { raceShowcase } from "../../features/matches/races.ts";
import { joinRoom } from "../../features/matches/rooms.ts";
import { PaneCanvas } from "../../runtime/canvas.ts";
import { defineDigitsCommands } from "./commands.ts";
import { digitsDefinition, enduranceDefinition } from "./definition.ts";
import { digitsGame } from "./game.ts";
import { digitsLobby } from "./lobby.ts";
import { raceDefinition } from "./race/definition.ts";
import { drawLine } from "./view.ts";

export const digits: GameEntry = {
  id: digitsGame.id,
  title: digitsGame.title,
  tagline: digitsGame.tagline,
  color: "cyan",
  definitions: [digitsDefinition, enduranceDefinition, raceDefinition],
  events: [plainEvent(digitsDefinition), plainEvent(enduranceDefinition), plainEvent(raceDefinition)],
  mainSetting: "classic",
  preview: () =>
    previewOf(digitsDefinition, {
      frameTime: 400,
      warmUp: 12,
      draw: (pane, theme, state) => drawLine(new PaneCanvas(pane, theme), state),
    }),

  showcase: raceShowcase(raceDefinition, digitsGame.title),
  open: (session) => digitsLobby(session, digits),
  join: (session, room, watch) => joinRoom(session, raceDefinition, room, Number(!watch)),
  define: defineDigitsCommands,
};
