import { lobbyScreen } from "../../../play/lobby.ts";
import { playRound, reviewResult } from "../../../play/solo.ts";
import type { Result } from "../../../play/solo-mode.ts";
import { clearedLevels, raiseCleared } from "../../../services/progress.ts";
import type { Session } from "../../../session/session.ts";
import { noticeDialog } from "../../../ui/dialogs.ts";
import { drawParagraph } from "../../../ui/frame.ts";
import { Menu } from "../../../ui/menu.ts";
import { drawPixels } from "../../../ui/pixels.ts";
import { FAST, GRASS, ICE, MUD, SNAKE, WALL } from "../field.ts";
import { campaignRound } from "./campaign.ts";
import { levelMode } from "./mode.ts";
import { levelRules } from "./rules.ts";
import { type CampaignLevel, STAGES } from "./stages.ts";
import type { State } from "./state.ts";

const MAP_COLORS = [
  [WALL, "wall"],
  [SNAKE, "green"],
  [ICE, "cyan"],
  [FAST, "yellow"],
  [MUD, "orange"],
  [GRASS, "turf"],
] as const;

function chooseStage(session: Session, cleared: number, selected: number): Promise<CampaignLevel | undefined> {
  return session.show<CampaignLevel | undefined>((view) => {
    const items = STAGES.map((stage, index) => ({
      label: `${String(index + 1).padStart(2)} ${stage.name}`,
      detail: index < cleared ? "★" : index > cleared ? "locked" : "",
      color: index > cleared ? ("muted" as const) : undefined,
      choose: () => index <= cleared && view.close(stage),
    }));
    const menu = new Menu(() => items, selected);
    const previews: State[] = [];
    return lobbyScreen({
      game: { title: "Snake campaign", tagline: `${cleared} of ${STAGES.length} cleared`, color: "green" },
      menu,
      help: levelMode.help,
      sideTitle: () => `Eat ${STAGES[menu.selected]?.goal}`,
      drawSide(pane, theme) {
        const stage = STAGES[menu.selected] as CampaignLevel;
        const state = previews[menu.selected] ?? levelRules.start(campaignRound(stage).setup, 1);
        previews[menu.selected] = state;
        const top = drawParagraph(pane, 0, stage.lesson, { fg: theme.text }) + 1;
        drawPixels(pane.part(0, top).centred(state.width, (state.height + 1) >> 1), theme, state, (x, y) => {
          const [, role] = MAP_COLORS.find(([flag]) => (state.cells[y * state.width + x] ?? 0) & flag) ?? [];
          return role && (theme.depth >= 8 || role !== "turf") ? theme[role] : undefined;
        });
      },
      leave: () => view.close(undefined),
    });
  });
}

export function playCampaign(session: Session): Promise<void> {
  return session.fullScreen(async () => {
    let cleared = await clearedLevels(session.store, session.playerId, "snake");
    let index = Math.min(cleared, STAGES.length - 1);
    let again = false;
    for (;;) {
      const stage: CampaignLevel | undefined = again ? STAGES[index] : await chooseStage(session, cleared, index);
      if (!stage) return;
      index = STAGES.indexOf(stage);
      const reached = index + 1;
      const result: Result<State> | undefined = await playRound(session, levelMode, {
        ...campaignRound(stage),
        async finished(state) {
          if (state.outcome === "won")
            await session.store.write((database) => raiseCleared(database, session.playerId, "snake", reached));
        },
      });
      const won: boolean = result?.state.outcome === "won";
      again = !!result && (await reviewResult(session, result, won ? "Go on" : undefined)) && !won;
      if (!won) continue;
      if (reached === STAGES.length)
        await session.show(noticeDialog("Campaign", "You have cleared every level. Now draw your own in Paint!"));
      [cleared, index] = [Math.max(cleared, reached), Math.min(reached, STAGES.length - 1)];
    }
  });
}
