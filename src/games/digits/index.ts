import { plainEvent } from "../../play/event-game.ts";
import type { Game } from "../../play/game.ts";
import { soloLobby } from "../../play/solo-lobby.ts";
import { defineDigitsCommands } from "./commands.ts";
import { digitsGame } from "./game.ts";
import { digitsMode, digitsRound } from "./mode.ts";
import { digitsPreview } from "./preview.ts";

export const digits: Game = {
  id: digitsGame.id,
  title: digitsGame.title,
  tagline: digitsGame.tagline,
  color: "cyan",
  modes: [digitsMode],
  events: [plainEvent(digitsGame, digitsMode)],
  mainSetting: "classic",
  preview: digitsPreview,

  open: (session) => soloLobby(session, digits, digitsMode, () => digitsRound()),
  define: defineDigitsCommands,
};
