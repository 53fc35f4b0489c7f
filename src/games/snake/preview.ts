import type { Preview } from "../../features/catalog/preview.ts";
import { previewOf } from "../../features/catalog/preview.ts";
import { classicGame } from "./classic/definition.ts";
import { DEFAULT_BOARD, TICK } from "./classic/rules.ts";
import { drawField } from "./view.ts";

export function snakePreview(): Preview {
  return previewOf(classicGame, {
    setup: () => ({ board: DEFAULT_BOARD, grows: true }),
    frameTime: TICK,
    warmUp: 50,
    draw: (pane, theme, state) => drawField(pane, theme, state, state.food),
  });
}
