import type { GameEntry } from "../../features/catalog/game-entry.ts";
import { eventClockOption, plainEvent } from "../../features/events/event-game.ts";
import { joinByCode } from "../../features/matches/play.ts";
import { STANDARD } from "./board.ts";
import { connect4Bots } from "./bots/support.ts";
import { boardOptions, defineConnect4Commands } from "./commands.ts";
import { connect4Lobby } from "./lobby.ts";
import { connect4Mode } from "./mode.ts";
import { connect4Preview } from "./preview.ts";
import { puzzleModeration, puzzleStorage } from "./puzzle/misses.ts";
import { puzzleMode } from "./puzzle/mode.ts";
import { shortCommands } from "./short-commands.ts";

export const connect4: GameEntry = {
  id: "connect4",
  title: "Connect 4",
  tagline: "Four in a row, against anyone.",
  color: "red",
  modes: [connect4Mode, puzzleMode],
  events: [
    plainEvent({ id: "connect4", title: connect4Mode.title }, connect4Mode, () => [
      ...boardOptions(),
      eventClockOption(),
    ]),
  ],
  bots: connect4Bots,
  storage: puzzleStorage,
  moderation: puzzleModeration,
  unscored: 'Connect 4 has ratings instead of scores; see "arcade connect4 ratings".',
  preview: connect4Preview,
  open: (session) => connect4Lobby(session, connect4, { ...STANDARD }),
  join: (session, room, watch) => joinByCode(session, connect4Mode, room, watch),
  shortCommands,
  define: (command, session) => defineConnect4Commands(command, session, connect4),
};
