import type { Store } from "../db/store.ts";
import { type ScoreTable, topScores } from "../services/scores.ts";
import type { Session } from "../session/session.ts";
import { drawParagraph } from "../ui/frame.ts";
import { type Heading, type LobbyItem, type Panel, runLobby } from "./lobby.ts";
import { drawScores } from "./score-table.ts";
import { playRounds } from "./solo.ts";
import type { Round, SoloMode } from "./solo-mode.ts";

/** As many as the tallest panel has room for. */
const ROWS = 40;

export async function scoresPanel(
  store: Store,
  table: ScoreTable,
  title = `High scores: ${table.setting}`,
  about = "",
): Promise<Panel> {
  const scores = await topScores(store, table, ROWS);
  return {
    title,
    draw: (pane, theme) =>
      drawScores(pane.part(0, drawParagraph(pane, 0, about, { fg: theme.text }) + Number(about !== "")), theme, scores),
  };
}

/** Offers Play and some options, beside the high scores of the round that those options give, until the player leaves. */
export function soloLobby<Setup, State, Move>(
  session: Session,
  heading: Heading,
  mode: SoloMode<Setup, State, Move>,
  round: () => Round<Setup>,
  options: () => LobbyItem[] = () => [],
): Promise<void> {
  return runLobby(session.screens, {
    heading,
    help: mode.help,
    items: () => [{ label: "Play", color: heading.color, run: () => playRounds(session, mode, round) }, ...options()],
    panel: () => scoresPanel(session.services.store, round().table),
  });
}
