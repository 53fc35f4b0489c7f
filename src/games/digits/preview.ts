import type { Preview } from "../../features/catalog/preview.ts";
import { PaneCanvas } from "../../features/plugins/canvas.ts";
import type { SoloState } from "../../features/plugins/solo-rules.ts";
import { freshSeed } from "../../runtime/seed.ts";
import { digitsMode } from "./mode.ts";
import type { State } from "./rules.ts";
import { drawLine } from "./view.ts";

export function digitsPreview(): Preview {
  const { rules } = digitsMode;
  const start = (): SoloState<State> => {
    const state = rules.start({}, freshSeed());
    for (let count = 0; count < 5; count++) rules.tick(state);
    return state;
  };
  let state = start();
  let beats = 0;
  return {
    advance() {
      beats++;
      if (rules.isOver(state)) state = start();
      else if (beats % 2 === 0) rules.tick(state);
      else if (beats % 6 === 1) rules.move(state, state.own.line[0] ?? 0, 0);
    },
    draw: (pane, theme) => drawLine(new PaneCanvas(pane, theme), state.own),
  };
}
