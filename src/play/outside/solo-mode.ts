import * as z from "zod/mini";
import type { SoloGame } from "../../api/game.ts";
import type { Round, SoloMode } from "../solo-mode.ts";
import { asStored, type Guard, keyOf } from "./calls.ts";
import { PaneCanvas } from "./canvas.ts";
import { type NoSetup, type SoloState, soloRules } from "./solo-rules.ts";

export function soloModeOf<State, Move>(
  game: SoloGame<State, Move>,
  guard: Guard,
): SoloMode<NoSetup, SoloState<State>, Move> {
  const hints = Object.entries(game.hints ?? {});
  return {
    rules: soloRules(game, guard),
    setupShape: z.record(z.string(), z.never()),
    moveShape: z.custom<Move>((move) => move !== null),
    hints,
    help: game.help ?? [game.tagline],
    pad: { kind: game.pad ?? "arrows" },
    chimes: false,
    moveFor(input) {
      const key = keyOf(input, hints);
      return key === undefined ? undefined : guard("key", () => asStored(game.key(key)));
    },
    score: (state) => state.score,
    verdict: ({ own }) => ["GAME OVER", guard("summary", () => String(game.summary?.(own) ?? ""))],
    draw: (pane, theme, { own }, { time, best }) =>
      guard("draw", () => game.draw(new PaneCanvas(pane, theme), own, { time, best })),
  };
}

/** Each version and each chosen seed has a score table of its own. */
export function roundOf({ id, version }: Pick<SoloGame, "id" | "version">, seed?: number): Round<NoSetup> {
  const setting = ["classic", version > 1 ? `version ${version}` : [], seed === undefined ? [] : `seed ${seed}`];
  return { setup: {}, table: { game: id, setting: setting.flat().join(", ") }, seed };
}
