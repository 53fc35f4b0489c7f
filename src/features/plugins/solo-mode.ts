import * as z from "zod/mini";
import type { SoloGame } from "../../game/api.ts";
import { Grid } from "../../terminal/grid.ts";
import { Pane } from "../../terminal/pane.ts";
import type { Theme } from "../../ui/theme.ts";
import type { Scene } from "../catalog/mode.ts";
import type { SoloConfig, SoloMode } from "../solo/solo-mode.ts";
import { asStored, type Guard, keyOf } from "./calls.ts";
import { PaneCanvas } from "./canvas.ts";
import { ClickTargets } from "./click-targets.ts";
import { type NoSetup, type SoloState, soloRules } from "./solo-rules.ts";

export function drawSolo<State, Move>(
  game: SoloGame<State, Move>,
  guard: Guard,
  pane: Pane,
  theme: Theme,
  state: State,
  { time, best }: Scene,
): ClickTargets<Move> {
  const targets = new ClickTargets<Move>();
  guard("draw", () => game.draw(new PaneCanvas(pane, theme), state, { time, best, onClick: targets.onClick }));
  return targets;
}

export function soloModeOf<State, Move>(
  game: SoloGame<State, Move>,
  guard: Guard,
): SoloMode<NoSetup, SoloState<State>, Move> {
  const hints = Object.entries(game.hints ?? {});
  return {
    rules: soloRules(game, guard),
    // A contest's setup has the version of its game, which the rules do not read.
    setupShape: z.object({}),
    moveShape: z.custom<Move>((move) => move !== null),
    hints,
    help: game.help ?? [game.tagline],
    pad: { kind: game.pad ?? "arrows" },
    chimes: false,
    moveFor(input) {
      const key = keyOf(input, hints);
      return key === undefined ? undefined : guard("key", () => asStored(game.key(key)));
    },
    // One mode serves every player, so the picture is drawn again to learn what was under the click.
    moveAt({ left, top, width, height }, theme, { x, y }, { own }, scene) {
      const pane = new Pane(new Grid(width, height));
      return drawSolo(game, guard, pane, theme, own, scene).moveAt(x - left, y - top);
    },
    score: (state) => state.score,
    verdict: ({ own }) => ["GAME OVER", guard("summary", () => String(game.summary?.(own) ?? ""))],
    draw: (pane, theme, { own }, scene) => void drawSolo(game, guard, pane, theme, own, scene),
  };
}

/** Each version and each chosen seed has a score table of its own. */
export function roundOf({ id, version }: Pick<SoloGame, "id" | "version">, seed?: number): SoloConfig<NoSetup> {
  const setting = ["classic", version > 1 ? `version ${version}` : [], seed === undefined ? [] : `seed ${seed}`];
  return { setup: {}, table: { game: id, setting: setting.flat().join(", ") }, seed };
}
