import type { Preview } from "../../features/catalog/preview.ts";
import { freshSeed } from "../../runtime/seed.ts";
import { coinfallRules, coinsOn, LOOKAHEAD, placeOf, type State, type Step } from "./rules.ts";
import { STARTER_MAPS } from "./starter-maps.ts";
import { drawShaft } from "./view.ts";

/** A step towards the nearest coin on the first line in sight that still has one. */
function towardsCoin(state: State): Step | undefined {
  for (let y = state.y; y <= state.y + LOOKAHEAD; y++) {
    const offsets = coinsOn(state, y).flatMap((x) => (state.taken.has(placeOf(x, y)) ? [] : x - state.x));
    const [nearest] = offsets.sort((one, other) => Math.abs(one) - Math.abs(other));
    if (nearest !== undefined) return nearest === 0 ? undefined : nearest < 0 ? "L" : "R";
  }
  return undefined;
}

export function coinfallPreview(): Preview {
  const start = (): State => {
    const { name = "", lines = [] } = STARTER_MAPS[freshSeed() % STARTER_MAPS.length] ?? {};
    const state = coinfallRules.start({ name, lines, speed: "normal" }, 0);
    for (let count = 0; count < LOOKAHEAD; count++) coinfallRules.tick(state);
    return state;
  };
  let state = start();
  return {
    advance() {
      if (coinfallRules.isOver(state)) state = start();
      coinfallRules.tick(state);
      for (let presses = 0; presses < 3; presses++) {
        const step = towardsCoin(state);
        if (step) coinfallRules.move(state, step, 0);
      }
    },
    draw: (pane, theme) => drawShaft(pane, theme, state),
  };
}
