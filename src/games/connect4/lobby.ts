import type { ArcadeSession } from "../../features/catalog/arcade-session.ts";
import type { LobbyHeading } from "../../features/lobby/lobby.ts";
import type { Choices } from "../../features/matches/duel-lobby.ts";
import { duelLobby } from "../../features/matches/duel-lobby.ts";
import { optionItem } from "../../ui/menu.ts";
import { connect4Game, sizeOf } from "./definition.ts";
import { playPuzzle } from "./puzzle/play.ts";
import { LEVELS, type Level, levelOn } from "./solver/levels.ts";

export function connect4Lobby(session: ArcadeSession, heading: LobbyHeading, choices: Choices): Promise<void> {
  let wanted: Level = "medium";
  return duelLobby(session, connect4Game, heading, choices, {
    opponents(play) {
      const level = levelOn(sizeOf(choices), wanted);
      const levels = LEVELS.filter((one) => levelOn(sizeOf(choices), one) === one);
      return [
        { ...optionItem("Computer", levels, level, (value) => (wanted = value)), run: () => play({ bot: level }) },
        { label: "Daily puzzle", run: () => playPuzzle(session) },
      ];
    },
  });
}
