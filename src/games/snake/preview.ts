import type { Preview } from "../../features/catalog/preview.ts";
import { freshSeed } from "../../runtime/seed.ts";
import { observeClassic } from "./bots/observation.ts";
import { greedyPilot } from "./bots/simple.ts";
import { classicRules, DEFAULT_BOARD, type State } from "./classic/rules.ts";
import type { Heading } from "./field.ts";
import { drawField } from "./view.ts";

export function towardsFood(state: State): Heading {
  return greedyPilot().choose(observeClassic(state));
}

export function snakePreview(): Preview {
  const step = (state: State): void => {
    classicRules.move(state, towardsFood(state), 0);
    classicRules.tick(state);
  };
  const start = (): State => {
    const state = classicRules.start({ board: DEFAULT_BOARD, grows: true }, freshSeed());
    while (state.score < 6 && !classicRules.isOver(state) && state.steps < 200) step(state);
    return state;
  };
  let state = start();
  return {
    advance() {
      if (classicRules.isOver(state)) state = start();
      else step(state);
    },
    draw: (pane, theme) => void drawField(pane, theme, state, state.food),
  };
}
