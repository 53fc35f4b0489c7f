import type { Rules } from "../../../runtime/definition.ts";
import { LocalInstance } from "../../../runtime/local-instance.ts";
import { type Setup as ClassicSetup, type State as ClassicState, classicRules } from "../classic/rules.ts";
import type { Heading } from "../field.ts";
import { levelRules } from "../levels/rules.ts";
import type { Setup as LevelSetup, State as LevelState } from "../levels/state.ts";
import { type Observation, observeClassic, observeLevel } from "./observation.ts";

export type Course = ClassicSetup | LevelSetup;

/** A solo game without a clock. It ends after so long without food that a bot which circles for ever is found out. */
export class Run {
  readonly #instance: LocalInstance<ClassicState | LevelState, Heading>;
  #fed = 0;

  /** It keeps no log, since a bot may take millions of steps to fill a large board. */
  constructor(course: Course, seed: number) {
    const rules: Rules<ClassicState | LevelState, Heading, Course> = "grows" in course ? classicRules : levelRules;
    this.#instance = new LocalInstance(
      { ...rules, game: "snake", title: "Snake", draw() {} },
      { seats: 1, options: course, seed },
    );
  }

  get state(): ClassicState | LevelState {
    return this.#instance.state;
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
    // A turn that could not be taken on ice is not kept for later.
    state.queue.length = 0;
    this.#instance.apply(0, { seat: 0, move: heading });
    this.#instance.apply(this.#instance.status.nextTick);
    if (state.score > score) this.#fed = state.steps;
  }
}
