import type { Preview } from "../../features/catalog/preview.ts";
import { previewOf } from "../../features/catalog/preview.ts";
import { freshSeed } from "../../runtime/seed.ts";
import { coinfallGame } from "./definition.ts";
import { coinsOn, LOOKAHEAD, placeOf, type Setup, type State, type Step } from "./rules.ts";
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
  const setup = (): Setup => {
    const { name = "", lines = [] } = STARTER_MAPS[freshSeed() % STARTER_MAPS.length] ?? {};
    return { name, lines, speed: "normal" };
  };
  return previewOf(
    { ...coinfallGame, demo: towardsCoin },
    { setup, frameTime: 400, moves: 3, warmUp: LOOKAHEAD, draw: drawShaft },
  );
}
