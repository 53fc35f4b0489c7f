import { freshSeed } from "../../engine/seed.ts";
import type { Preview } from "../../play/game.ts";
import { digitsRules, type State } from "./rules.ts";
import { drawLine } from "./view.ts";

export function digitsPreview(): Preview {
  const start = (): State => {
    const state = digitsRules.start({}, freshSeed());
    for (let count = 0; count < 5; count++) digitsRules.tick(state);
    return state;
  };
  let state = start();
  let beats = 0;
  return {
    advance() {
      beats++;
      if (digitsRules.isOver(state)) state = start();
      else if (beats % 2 === 0) digitsRules.tick(state);
      else if (beats % 6 === 1) digitsRules.move(state, state.line[0] ?? 0, 0);
    },
    draw: (pane, theme) => drawLine(pane, theme, state),
  };
}
