import type { GameEntry } from "../../features/catalog/game-entry.ts";
import { plainEvent } from "../../features/events/event-game.ts";
import { defineDigitsCommands } from "./commands.ts";
import { enduranceGame } from "./endurance/game.ts";
import { digitsGame } from "./game.ts";
import { digitsLobby } from "./lobby.ts";
import { digitsMode, enduranceMode } from "./mode.ts";
import { digitsPreview } from "./preview.ts";

export const digits: GameEntry = {
  id: digitsGame.id,
  title: digitsGame.title,
  tagline: digitsGame.tagline,
  color: "cyan",
  modes: [digitsMode, enduranceMode],
  events: [plainEvent(digitsGame, digitsMode), plainEvent(enduranceGame, enduranceMode)],
  mainSetting: "classic",
  preview: digitsPreview,

  open: (session) => digitsLobby(session, digits),
  define: defineDigitsCommands,
};
