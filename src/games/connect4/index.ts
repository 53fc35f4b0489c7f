import type { GameEntry } from "../../features/catalog/game-entry.ts";
import { plainEvent } from "../../features/events/event-game.ts";
import { joinByCode } from "../../features/matches/duels.ts";
import { connect4Bots } from "./bots/support.ts";
import { defineConnect4Commands } from "./commands.ts";
import { connect4Game } from "./definition.ts";
import { connect4Lobby } from "./lobby.ts";
import { connect4Preview } from "./preview.ts";
import { puzzleGame } from "./puzzle/definition.ts";
import { puzzleModeration, puzzleStorage } from "./puzzle/misses.ts";
import { shortCommands } from "./short-commands.ts";

export const connect4: GameEntry = {
  id: "connect4",
  title: "Connect 4",
  tagline: "Four in a row, against anyone.",
  color: "red",
  definitions: [connect4Game, puzzleGame],
  events: [plainEvent(connect4Game)],
  bots: connect4Bots,
  storage: puzzleStorage,
  moderation: puzzleModeration,
  unscored: 'Connect 4 has ratings instead of scores; see "arcade connect4 ratings".',
  preview: connect4Preview,
  open: (session) => connect4Lobby(session, connect4, {}),
  join: (session, room, watch) => joinByCode(session, connect4Game, room, watch),
  shortCommands,
  define: (command, session) => defineConnect4Commands(command, session, connect4),
};
