import type { Canvas, SoloScene } from "../../../game/api.ts";
import { CAPACITY } from "../rules.ts";
import { drawDigits } from "../view.ts";
import { RUN, type State } from "./rules.ts";

function adviceFor({ places, run, guesses }: State): string {
  if (guesses === 0) return "A miss closes a place";
  if (places === CAPACITY) return "";
  const left = RUN - run;
  return `${CAPACITY - places} closed · ${left} ${left === 1 ? "hit opens" : "hits open"} one`;
}

export function drawEndurance(canvas: Canvas, state: State, scene: SoloScene): void {
  drawDigits(canvas, state, scene, { title: "ENDURANCE", advice: adviceFor(state) });
}
