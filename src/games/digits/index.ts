import type { Game } from "../../play/game.ts";
import { soloLobby } from "../../play/solo-lobby.ts";
import { defineDigitsCommands } from "./commands.ts";
import { digitsMode, digitsRound } from "./mode.ts";
import { digitsPreview } from "./preview.ts";

export const digits: Game = {
  id: "digits",
  title: "Digits",
  tagline: "Type them away before they pile up.",
  color: "cyan",
  modes: [digitsMode],
  mainSetting: "classic",
  preview: digitsPreview,

  open: (session) => soloLobby(session, digits, digitsMode, () => digitsRound()),
  define: defineDigitsCommands,
};
