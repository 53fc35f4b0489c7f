import { type Score, type ScoreTable, topScores } from "../services/scores.ts";
import type { Session } from "../session/session.ts";
import { Menu, type MenuItem } from "../ui/menu.ts";
import type { Game } from "./game.ts";
import { lobbyScreen } from "./lobby.ts";
import { drawScores } from "./score-table.ts";
import { playRounds } from "./solo.ts";
import type { Round, SoloMode } from "./solo-mode.ts";

/** Offers Play and some options, beside the high scores of the round that those options give, until the player leaves. */
export async function soloLobby<Setup, State, Move>(
  session: Session,
  game: Game,
  mode: SoloMode<Setup, State, Move>,
  round: () => Round<Setup>,
  options: () => MenuItem[],
): Promise<void> {
  const choose = (): Promise<boolean> =>
    session.show<boolean>((view) => {
      const menu = new Menu(() => [{ label: "Play", color: game.color, choose: () => view.close(true) }, ...options()]);
      let shown: { table: ScoreTable; scores: Score[] } | undefined;
      const load = async (): Promise<void> => {
        const { table } = round();
        if (table.setting !== shown?.table.setting)
          shown = { table, scores: await topScores(session.store, table, 14) };
      };
      view.run(load);
      const screen = lobbyScreen({
        game,
        menu,
        help: mode.help,
        sideTitle: () => `High scores: ${shown?.table.setting ?? ""}`,
        drawSide: (pane, theme) => shown && drawScores(pane.inset(0, 1), theme, shown.scores),
        leave: () => view.close(false),
      });
      return {
        ...screen,
        input(input) {
          screen.input(input);
          view.run(load);
        },
      };
    });
  while (await choose()) await playRounds(session, mode, round());
}
