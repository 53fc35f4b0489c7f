import { nextRandom, type RandomState, seedRandom } from "../../../game/random.ts";
import type { Agent } from "../../../runtime/agent.ts";
import { distance, FOOD, HEADINGS, type Heading, neighbour, OPPOSITE, SNAKE, WALL } from "../field.ts";
import { HEIGHT, type State, WIDTH } from "./rules.ts";

export const FILLER_NAMES = ["Adder", "Boa", "Cobra", "Krait", "Mamba", "Python", "Racer", "Viper"].map(
  (name) => `${name} (bot)`,
);

/** It counts a place as roomy with this many free cells. Looking no further lets it be trapped, like a person. */
const ROOMY = 24;
const STROLL_STEPS = 20;
const STEPS = [-WIDTH, WIDTH, -1, 1];
const stamps = new Float64Array(WIDTH * HEIGHT);
const queue = new Int32Array(ROOMY + 4);
let stamp = 0;

function roomAt({ cells }: State, start: number): number {
  let count = 1;
  stamps[start] = ++stamp;
  queue[0] = start;
  for (let index = 0; index < count && count < ROOMY; index++) {
    for (const step of STEPS) {
      const cell = (queue[index] ?? 0) + step;
      if (stamps[cell] === stamp || (cells[cell] ?? WALL) & (WALL | SNAKE)) continue;
      stamps[cell] = stamp;
      queue[count++] = cell;
    }
  }
  return Math.min(count, ROOMY);
}

/** By seat: of a hundred errands, how many a bot in a room spends on a stroll. A newcomer then beats about half of them. */
export const STROLLS = [97, 88, 100, 94, 100, 75, 98, 50];

/** The bot in an empty seat: quick to run, and beatable. */
export class Filler implements Agent<State, Heading> {
  #target = 0;
  /** For how many more steps it heads for a target that is no food. */
  #strolling = 0;

  readonly #random: RandomState;

  constructor(
    readonly seat: number,
    seed: number,
    readonly strolls = 0,
  ) {
    this.#random = seedRandom(seed + seat);
  }

  choose(state: State): Heading | undefined {
    const { snake } = state.seats[this.seat] ?? {};
    if (!snake || snake.queue.length > 0) return undefined;
    const { head } = snake.body;
    const idle = !((state.cells[this.#target] ?? 0) & FOOD) && --this.#strolling < 0;
    if (idle && this.strolls > 0 && nextRandom(this.#random) % 100 < this.strolls) {
      this.#target = nextRandom(this.#random) % state.cells.length;
      this.#strolling = Math.min(STROLL_STEPS, distance(state, head, this.#target));
    } else if (idle) {
      // It takes a moment to notice the next food, and does not always pick the nearest.
      const costs =
        this.strolls > 0 || nextRandom(this.#random) % 4 === 0
          ? state.foods.map((food) => distance(state, head, food) + (nextRandom(this.#random) % 25))
          : [];
      this.#target = state.foods[costs.indexOf(Math.min(...costs))] ?? 0;
    }
    let best = snake.heading;
    let least = Infinity;
    for (const heading of HEADINGS) {
      const cell = neighbour(state, head, heading);
      if (heading === OPPOSITE[snake.heading] || (state.cells[cell] ?? 0) & (WALL | SNAKE)) continue;
      const cost = (this.#target ? distance(state, cell, this.#target) : 0) + (heading === snake.heading ? 0 : 0.5);
      if (cost >= least) continue;
      const full = cost + 100 * (ROOMY - roomAt(state, cell));
      if (full >= least) continue;
      best = heading;
      least = full;
    }
    return best;
  }
}
