import type { Preview } from "../../play/game.ts";
import { freshSeed } from "../../play/options.ts";
import { classicRules, DEFAULT_BOARD, HEADINGS, type Heading, neighbour, SNAKE, type State, WALL } from "./rules.ts";
import { drawBoard } from "./view.ts";

/** The free neighbouring cell that is nearest to the food. */
export function towardsFood(state: State): Heading {
  const { width, cells, food } = state;
  const cost = (heading: Heading): number => {
    const cell = neighbour(state, state.body.head, heading);
    if ((cells[cell] ?? 0) & (WALL | SNAKE)) return Number.MAX_SAFE_INTEGER;
    return Math.abs((cell % width) - (food % width)) + Math.abs(Math.floor(cell / width) - Math.floor(food / width));
  };
  return HEADINGS.reduce((best, heading) => (cost(heading) < cost(best) ? heading : best), state.heading);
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
    draw: (pane, look) => void drawBoard(pane, look, state),
  };
}
