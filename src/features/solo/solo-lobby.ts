import { wrap } from "../../base/text.ts";
import type { Store } from "../../db/store.ts";
import type { GameDefinition } from "../../runtime/definition.ts";
import type { Session } from "../../session/session.ts";
import { drawParagraph } from "../../ui/frame.ts";
import { MENU_HINTS } from "../../ui/menu.ts";
import { type LobbyHeading, type LobbyItem, type Panel, runLobby, textPanel } from "../lobby/lobby.ts";
import { PERIOD_HINT, PeriodTabs } from "../scores/period-tabs.ts";
import { drawScores } from "../scores/score-table.ts";
import { topPlayers } from "../scores/store/best-scores.ts";
import type { ScoreTable } from "../scores/store/score-types.ts";
import { reloadAtMidnight } from "./daily.ts";
import { playRounds } from "./play.ts";
import type { SoloConfig } from "./solo-config.ts";

/** As many as the tallest panel has room for. */
const ROWS = 40;

export async function scoresPanel(
  store: Store,
  table: ScoreTable,
  tabs: PeriodTabs,
  title = `High scores: ${table.setting}`,
  about = "",
): Promise<Panel> {
  const scores = await topPlayers(store, table, tabs.period, ROWS);
  return {
    title,
    heightAt: (width) => (about === "" ? 0 : wrap(about, width).length + 1) + 1 + Math.max(2, scores.length),
    draw(pane, theme) {
      const top = drawParagraph(pane, 0, about, { fg: theme.text }) + Number(about !== "");
      tabs.draw(pane.part(0, top), theme);
      drawScores(pane.part(0, top + 1), theme, scores);
    },
  };
}

/** One way to play a game, as a line of its lobby. */
export interface Mode extends LobbyItem {
  readonly about: string;
  /** The scores to show beside it. */
  table?(): ScoreTable;
}

export function soloMode<Setup, State, Move>(
  session: Session,
  game: GameDefinition<State, Move, Setup>,
  round: () => SoloConfig<Setup, State>,
): Pick<Mode, "table" | "run"> {
  return { table: () => round().table, run: () => playRounds(session, game, round) };
}

/** The lobby of a game with several modes. It opens on the first. */
export function modesLobby(
  { screens, services }: Session,
  heading: LobbyHeading,
  help: readonly string[],
  modes: readonly Mode[],
): Promise<void> {
  const tabs = new PeriodTabs();
  return runLobby(screens, {
    heading,
    help,
    hints: [...MENU_HINTS, PERIOD_HINT],
    input: (input) => tabs.input(input),
    items: () => modes,
    shown: reloadAtMidnight,
    panel(mode) {
      const { label = "", about = "", table } = mode ?? {};
      return table ? scoresPanel(services.store, table(), tabs, label, about) : textPanel(label, about);
    },
  });
}

/** Offers Play and some options, beside the high scores of the round that those options give, until the player leaves. */
export function soloLobby<Setup, State, Move>(
  session: Session,
  heading: LobbyHeading,
  game: GameDefinition<State, Move, Setup>,
  round: () => SoloConfig<Setup>,
  options: () => LobbyItem[] = () => [],
): Promise<void> {
  const tabs = new PeriodTabs();
  return runLobby(session.screens, {
    heading,
    help: game.help ?? [],
    hints: [...MENU_HINTS, PERIOD_HINT],
    input: (input) => tabs.input(input),
    items: () => [{ label: "Play", color: heading.color, run: () => playRounds(session, game, round) }, ...options()],
    panel: () => scoresPanel(session.services.store, round().table, tabs),
  });
}
