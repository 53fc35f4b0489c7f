import { playerKey } from "../../../db/locks.ts";
import { type LobbyItem, type Panel, runLobby } from "../../../features/lobby/lobby.ts";
import { playRound, reviewResult } from "../../../features/solo/play.ts";
import { clearedLevels, raiseCleared } from "../../../features/solo/store/campaign-progress.ts";
import { Match } from "../../../runtime/match.ts";
import type { Session } from "../../../session/session.ts";
import { noticeDialog } from "../../../ui/dialogs.ts";
import { drawParagraph } from "../../../ui/frame.ts";
import { drawPixels } from "../../../ui/pixels.ts";
import { terrainColors } from "../colors.ts";
import { FAST, GRASS, ICE, MUD, SNAKE, WALL } from "../field.ts";
import { snakePreview } from "../preview.ts";
import { drawField } from "../view.ts";
import { campaignRound } from "./campaign.ts";
import { levelGame } from "./definition.ts";
import { type CampaignLevel, STAGES } from "./stages.ts";

const MAP_COLORS = [
  [WALL, "wall"],
  [SNAKE, "green"],
  [ICE, "cyan"],
  [FAST, "yellow"],
  [MUD, "orange"],
  [GRASS, "turf"],
] as const;

const SCORING = "Score: 1 a fruit, and a bonus of 1 for every 2 s under two minutes.";
/** For a panel that needs its rows for the map. */
const SHORT_SCORING = "Score: fruit + a bonus for speed.";

/** In fewer, a map would be nothing but its walls. */
const LEAST_MAP_ROWS = 3;

function stagePanel(stage: CampaignLevel): Panel {
  const state = new Match(levelGame, { setup: campaignRound(stage).setup, seed: 1 }).state;
  return {
    title: `Eat ${stage.goal}`,
    draw(pane, theme) {
      const roomy = pane.height >= 14;
      const lessonEnd = drawParagraph(pane, 0, stage.lesson, { fg: theme.text });
      const top = drawParagraph(pane, lessonEnd, roomy ? SCORING : SHORT_SCORING, { fg: theme.muted }) + Number(roomy);
      const room = pane.part(0, top);
      if (room.width >= 2 * state.width && room.height >= state.height)
        return void drawField(room, theme, state, undefined);
      if (room.height < LEAST_MAP_ROWS) return;
      const colors = { ...theme, ...terrainColors(theme) };
      // With too few rows, one pixel stands for several cells, so that the whole level still shows.
      const size = { width: state.width, height: Math.min(state.height, 2 * room.height) };
      const rowOf = (y: number): number => Math.floor((y * state.height) / size.height);
      drawPixels(room.centred(size.width, (size.height + 1) >> 1), theme, size, (x, y) => {
        let flags = 0;
        for (let row = rowOf(y); row < rowOf(y + 1); row++) flags |= state.cells[row * state.width + x] ?? 0;
        const [, color] = MAP_COLORS.find(([flag]) => flags & flag) ?? [];
        return color && (theme.depth >= 8 || color !== "turf") ? colors[color] : undefined;
      });
    },
  };
}

/** Plays a level until it is won or left, and returns whether it was won. */
async function playStage(session: Session, stage: CampaignLevel): Promise<boolean> {
  const { principal, screens, services } = session;
  const reached = STAGES.indexOf(stage) + 1;
  for (;;) {
    const result = await playRound(session, levelGame, {
      ...campaignRound(stage),
      resume: (later) => playCampaign(later, stage),
      async finished(state) {
        if (state.outcome === "won")
          await services.store.write(
            (database) => raiseCleared(database, principal.id, "snake", reached),
            [playerKey(principal.id)],
          );
      },
    });
    const won = result?.match.state.outcome === "won";
    const again = result && (await reviewResult(screens, result, won ? "Go on" : undefined));
    if (won && reached === STAGES.length)
      await screens.show(noticeDialog("Campaign", "You have cleared every level. Now draw your own in Paint!"));
    if (won || !again) return won;
  }
}

/** With a stage, that is played first. */
export async function playCampaign(session: Session, first?: CampaignLevel): Promise<void> {
  let cleared = 0;
  /** The level to select next; at first, the furthest. */
  let next: number | undefined = STAGES.length;
  if (first && (await playStage(session, first))) next = STAGES.indexOf(first) + 1;
  const itemOf = (stage: CampaignLevel, index: number): LobbyItem & { readonly stage: CampaignLevel } => {
    const run = async (): Promise<void> => {
      if (await playStage(session, stage)) next = index + 1;
    };
    const label = `${String(index + 1).padStart(2)} ${stage.name}`;
    return index > cleared
      ? { stage, label, detail: "locked", color: "muted" }
      : { stage, label, detail: index < cleared ? "★" : "", run };
  };
  return runLobby(session.screens, {
    get heading() {
      return {
        title: "Snake campaign",
        tagline: `${cleared} of ${STAGES.length} cleared`,
        color: "green",
        preview: snakePreview,
      } as const;
    },
    help: levelGame.help ?? [],
    async load() {
      cleared = await clearedLevels(session.services.store, session.principal.id, "snake");
    },
    items: () => STAGES.map(itemOf),
    select() {
      const index = next === undefined ? undefined : Math.min(next, cleared);
      next = undefined;
      return index;
    },
    panel: (item) => stagePanel(item?.stage ?? (STAGES[0] as CampaignLevel)),
  });
}
