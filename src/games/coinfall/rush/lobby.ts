import type { LobbyHeading } from "../../../features/lobby/lobby.ts";
import { privateRaceModes, raceMode } from "../../../features/matches/races.ts";
import { modesLobby, soloMode } from "../../../features/solo/solo-lobby.ts";
import type { Session } from "../../../session/session.ts";
import { coinfallLobby } from "../lobby.ts";
import { dailyRush, raceGame, rushGame, rushRound } from "./definition.ts";

export function rushLobby(session: Session, heading: LobbyHeading): Promise<void> {
  return modesLobby(session, heading, raceGame.help ?? [], [
    { label: "Rush", about: "An endless fall. Choose your route.", ...soloMode(session, rushGame, rushRound) },
    {
      label: "Classic",
      about: "Catch every coin of a map: ours, today's, or any text that you paste.",
      run: () => coinfallLobby(session, heading),
    },
    raceMode(session, raceGame, "The rush, with everybody in one shaft."),
    {
      label: "Daily rush",
      about: "The same shaft for everybody, today only.",
      ...soloMode(session, rushGame, dailyRush),
    },
    ...privateRaceModes(session, raceGame),
  ]);
}
