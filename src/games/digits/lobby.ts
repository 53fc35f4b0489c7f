import type { LobbyHeading } from "../../features/lobby/lobby.ts";
import { privateRaceModes, raceMode } from "../../features/matches/races.ts";
import { modesLobby, soloMode } from "../../features/solo/solo-lobby.ts";
import type { Session } from "../../session/session.ts";
import { dailyRound, digitsDefinition, digitsRound, enduranceDefinition, enduranceRound } from "./definition.ts";
import { enduranceGame } from "./endurance/game.ts";
import { digitsGame } from "./game.ts";
import { raceDefinition } from "./race/definition.ts";

export function digitsLobby(session: Session, heading: LobbyHeading): Promise<void> {
  const help = [
    ...(digitsGame.help ?? []),
    `Race: ${raceDefinition.help?.at(-1)}`,
    `Endurance: ${enduranceGame.help?.at(-1)}`,
  ];
  return modesLobby(session, heading, help, [
    raceMode(session, raceDefinition, "The same digits for all. Last one left wins."),
    { label: "Classic", about: "The sprint, over in seconds.", ...soloMode(session, digitsDefinition, digitsRound) },
    {
      label: "Endurance",
      about: "A miss costs, and good aim lasts minutes.",
      ...soloMode(session, enduranceDefinition, enduranceRound),
    },
    {
      label: "Daily challenge",
      about: "Endurance, with the same digits for everybody, today only.",
      ...soloMode(session, enduranceDefinition, dailyRound),
    },
    ...privateRaceModes(session, raceDefinition),
  ]);
}
