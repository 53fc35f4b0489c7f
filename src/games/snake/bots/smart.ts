import { HEADINGS, type Heading, neighbour, WALL } from "../field.ts";
import { lanesOf } from "./lanes.ts";
import type { Observation, Strategy } from "./observation.ts";
import { Pathfinder } from "./pathfinder.ts";
import { Planner } from "./planner.ts";

/** On an open board it keeps to one-way lanes, where it cannot lose. Anywhere else it is a `Pathfinder`. */
export class Smart implements Strategy {
  readonly #pathfinder: Pathfinder;
  #planner: Planner | undefined;
  #plan: number[] = [];
  /** The food and the length that the plan was made for. */
  #premise = "";

  /** `effort` is how many cells the search may visit for each food. */
  constructor(
    readonly random: () => number,
    readonly effort: number,
  ) {
    this.#pathfinder = new Pathfinder(random);
  }

  get plan(): readonly number[] {
    return this.#planner ? this.#plan : this.#pathfinder.plan;
  }

  choose(sight: Observation): Heading {
    const { body } = sight.you;
    const [food] = sight.foods;
    const lanes = sight.turn === 0 && body.length === 1 && sight.growth <= 1 ? lanesOf(sight) : undefined;
    if (lanes)
      this.#planner = new Planner(
        lanes,
        sight.cells.filter((flags) => !(flags & WALL)).length,
        this.effort,
        this.random,
      );
    if (sight.others.length > 0) this.#planner = undefined;
    if (!this.#planner || food === undefined) return this.#pathfinder.choose(sight);
    const premise = `${food} ${body.length}`;
    if (this.#plan.shift() !== body.head || premise !== this.#premise)
      this.#plan = this.#planner.plan(body.toArray(), food, sight.growth);
    this.#premise = premise;
    const next = this.#plan[0] ?? this.#planner.anyWayOn(body.toArray());
    return HEADINGS.find((heading) => neighbour(sight, body.head, heading) === next) ?? sight.heading;
  }
}
