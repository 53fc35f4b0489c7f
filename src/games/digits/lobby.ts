import { type LobbyHeading, type LobbyItem, runLobby } from "../../features/lobby/lobby.ts";
import { PERIOD_HINT, PeriodTabs } from "../../features/scores/period-tabs.ts";
import { reloadAtMidnight } from "../../features/solo/daily.ts";
import { playRounds } from "../../features/solo/play.ts";
import { scoresPanel } from "../../features/solo/solo-lobby.ts";
import type { Session } from "../../session/session.ts";
import { MENU_HINTS } from "../../ui/menu.ts";
import type { DigitsDefinition, DigitsRound } from "./definition.ts";
import { dailyRound, digitsDefinition, digitsRound, enduranceDefinition, enduranceRound } from "./definition.ts";
import { enduranceGame } from "./endurance/game.ts";
import { digitsGame } from "./game.ts";

interface Entry extends LobbyItem {
  readonly about: string;
  round(): DigitsRound;
}

export function digitsLobby(session: Session, heading: LobbyHeading): Promise<void> {
  const entry = (label: string, about: string, mode: DigitsDefinition, round: () => DigitsRound): Entry => ({
    label,
    about,
    round,
    run: () => playRounds(session, mode, round),
  });
  const classic = entry("Play", "The classic sprint, over in seconds.", digitsDefinition, digitsRound);
  const entries = [
    classic,
    entry("Endurance", "A miss costs, and good aim lasts minutes.", enduranceDefinition, enduranceRound),
    entry(
      "Daily challenge",
      "Endurance, with the same digits for everybody, today only.",
      enduranceDefinition,
      dailyRound,
    ),
  ];
  const tabs = new PeriodTabs();
  return runLobby<Entry>(session.screens, {
    heading,
    help: [...(digitsGame.help ?? []), `Endurance: ${enduranceGame.help?.at(-1)}`],
    hints: [...MENU_HINTS, PERIOD_HINT],
    input: (input) => tabs.input(input),
    items: () => entries,
    shown: reloadAtMidnight,
    panel({ round, about } = classic) {
      const { table } = round();
      return scoresPanel(session.services.store, table, tabs, `High scores: ${table.setting}`, about);
    },
  });
}
