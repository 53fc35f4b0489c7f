import { type Setup as ClassicSetup, type State as ClassicState, classicRules } from "../classic/rules.ts";
import type { Heading } from "../field.ts";
import { levelRules } from "../levels/rules.ts";
import type { Setup as LevelSetup, State as LevelState } from "../levels/state.ts";
import { type Observation, observeClassic, observeLevel } from "./observation.ts";

export type Course = ClassicSetup | LevelSetup;

/** A solo game without a clock. It ends after so long without food that a bot which circles for ever is found out. */
export class Run {
  readonly state: ClassicState | LevelState;
  #fed = 0;

  constructor(course: Course, seed: number) {
    this.state = "grows" in course ? classicRules.start(course, seed) : levelRules.start(course, seed);
  }

  get sight(): Observation {
    return "grows" in this.state ? observeClassic(this.state) : observeLevel(this.state);
  }

  /** Without growth, nothing else would end a good bot's game. */
  get over(): boolean {
    const { outcome, steps, cells, score } = this.state;
    return outcome !== "playing" || steps - this.#fed > 1000 + 4 * cells.length || score >= 10 * cells.length;
  }

  step(heading: Heading): void {
    const { state } = this;
    const { score } = state;
    if ("grows" in state) {
      classicRules.move(state, heading, 0);
      classicRules.tick(state);
    } else {
      // A turn that could not be taken on ice is not kept for later.
      state.queue.length = 0;
      levelRules.move(state, heading, 0);
      levelRules.tick(state);
    }
    if (state.score > score) this.#fed = state.steps;
  }
}
