import { countOf } from "../../../base/numbers.ts";
import { parseLevelRows } from "../../../formats/level.ts";
import type { Game } from "../../../play/game.ts";
import { Library } from "../../../play/library.ts";
import { lobbyScreen } from "../../../play/lobby.ts";
import { playRound, reviewResult } from "../../../play/solo.ts";
import { soloLobby } from "../../../play/solo-lobby.ts";
import type { Session } from "../../../session/session.ts";
import { clearedLevels, raiseCleared } from "../../../store/progress.ts";
import { noticeDialog } from "../../../ui/dialogs.ts";
import { drawParagraph } from "../../../ui/frame.ts";
import { Menu, optionItem } from "../../../ui/menu.ts";
import { pickDialog } from "../../../ui/pick-dialog.ts";
import { drawPixels } from "../../../ui/pixels.ts";
import { FAST, GRASS, ICE, MUD, SNAKE, WALL } from "../field.ts";
import { campaignRound } from "./campaign.ts";
import { levelMode, levelRound, USUAL } from "./mode.ts";
import { levelRules } from "./rules.ts";
import { checkLevelSize, LEVELS } from "./shelf.ts";
import { STAGES, type Stage } from "./stages.ts";
import type { State } from "./state.ts";

const MAP_COLORS = [
  [WALL, "wall"],
  [SNAKE, "green"],
  [ICE, "cyan"],
  [FAST, "yellow"],
  [MUD, "orange"],
  [GRASS, "turf"],
] as const;

function chooseStage(session: Session, cleared: number, selected: number): Promise<Stage | undefined> {
  return session.show<Stage | undefined>((view) => {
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
      drawSide(pane, look) {
        const stage = STAGES[menu.selected] as Stage;
        const state = previews[menu.selected] ?? levelRules.start(campaignRound(stage).setup, 1);
        previews[menu.selected] = state;
        const top = drawParagraph(pane, 0, stage.lesson, { fg: look.text }) + 1;
        drawPixels(pane.part(0, top).centred(state.width, (state.height + 1) >> 1), look, state, (x, y) => {
          const [, role] = MAP_COLORS.find(([flag]) => (state.cells[y * state.width + x] ?? 0) & flag) ?? [];
          return role && (look.depth >= 8 || role !== "turf") ? look[role] : undefined;
        });
      },
      leave: () => view.close(undefined),
    });
  });
}

export function playCampaign(session: Session): Promise<void> {
  return session.fullScreen(async () => {
    let cleared = await clearedLevels(session.store, session.playerId, "snake");
    let [index, again] = [Math.min(cleared, STAGES.length - 1), false];
    for (;;) {
      const stage: Stage | undefined = again ? STAGES[index] : await chooseStage(session, cleared, index);
      if (!stage) return;
      index = STAGES.indexOf(stage);
      const reached = index + 1;
      const result = await playRound(session, levelMode, {
        ...campaignRound(stage),
        async finished(state) {
          if (state.outcome === "won")
            await session.store.write((database) => raiseCleared(database, session.playerId, "snake", reached));
        },
      });
      const won = result?.state.outcome === "won";
      again = !!result && (await reviewResult(session, result, won ? "Go on" : undefined)) && !won;
      if (!won) continue;
      if (reached === STAGES.length)
        await session.show(noticeDialog("Campaign", "You have cleared every level. Now draw your own in Paint!"));
      [cleared, index] = [Math.max(cleared, reached), Math.min(reached, STAGES.length - 1)];
    }
  });
}

/** Any stored level, with any options. */
export async function playCustom(session: Session, game: Game): Promise<void> {
  const library = await Library.open(session, LEVELS);
  const describe = ({
    name,
    width,
    height,
  }: {
    name: string;
    width: number;
    height: number;
  }): { label: string; detail: string } => ({ label: name, detail: `${width}x${height}` });
  const picked = await session.show(
    pickDialog("Levels", await library.list(), describe, "No levels yet. Draw one in Paint!", 50),
  );
  if (!picked) return;
  if (!session.host) checkLevelSize(picked);
  const [level, options] = [parseLevelRows(await library.lines(picked.name)), { ...USUAL }];
  const option = (
    label: string,
    key: "speed" | "growth" | "foods" | "enemies",
    values: number[],
    show?: (value: number) => string,
  ): ReturnType<typeof optionItem> =>
    optionItem(label, values, options[key], (value) => Object.assign(options, { [key]: value }), show);
  await soloLobby(
    session,
    game,
    levelMode,
    () => levelRound(picked.name, level, options),
    () => [
      { ...option("Speed", "speed", [5, 7, 10, 13, 16, 20], (speed) => `${speed} a second`), apart: true },
      option("Growth", "growth", [0, 1, 2, 3, 5, 10], (cells) => countOf(cells, "cell")),
      option("Foods", "foods", [1, 2, 3, 5, 10, 25]),
      option("Enemies", "enemies", [0, 1, 2, 3, 5]),
      optionItem(
        "Pick-ups",
        [false, true],
        options.pickups,
        (pickups) => Object.assign(options, { pickups }),
        (on) => (on ? "yes" : "no"),
      ),
    ],
  );
}
