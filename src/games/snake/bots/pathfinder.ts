import { distance, FOOD, HEADINGS, type Heading, ICE, neighbour, OPPOSITE, WALL } from "../field.ts";
import type { Observation, Strategy } from "./observation.ts";
import { safeTurns } from "./simple.ts";

/** No search visits more cells than this, which bounds a move's time on the largest board. */
const MAX_VISITS = 30_000;

/** A snake as it is, or as it would be. */
interface Pose {
  readonly body: readonly number[];
  readonly heading: Heading;
  readonly growing: number;
}

/** A bot for any level: it takes the shortest way to food that leaves it room, and otherwise stays where there is most. */
export class Pathfinder implements Strategy {
  plan: number[] = [];
  /** For each cell, the step from which it is free. */
  readonly #freeFrom = new Map<number, number>();
  #hunger = 0;
  #length = 0;

  constructor(readonly random: () => number) {}

  choose(sight: Observation): Heading {
    const pose = { body: sight.you.body.toArray(), heading: sight.heading, growing: sight.growing };
    const [head = 0] = pose.body;
    this.#hunger = pose.body.length === this.#length && sight.growth > 0 ? this.#hunger + 1 : 0;
    this.#length = pose.body.length;
    const towards = (cell: number | undefined): Heading | undefined =>
      HEADINGS.find((heading) => neighbour(sight, head, heading) === cell);
    const onCourse =
      sight.others.length === 0 && this.plan[0] === head && (sight.cells[this.plan.at(-1) ?? 0] ?? 0) & FOOD;
    const path = onCourse ? this.plan.slice(1) : this.#search(sight, pose, Infinity, true).path;
    // A bot that has circled for long enough takes the risk, so that every game ends.
    const desperate = this.#hunger > 2 * sight.cells.length;
    const direct = towards(path[0]);
    this.plan = direct && (onCourse || desperate || this.#roomAfter(sight, pose, path) >= 1) ? path : [];
    if (direct && this.plan.length > 0) return direct;
    const worth = (heading: Heading): number => {
      const cell = neighbour(sight, head, heading);
      const nearer =
        path.length === 0 && pose.body.length < 50
          ? -Math.min(...sight.foods.map((food) => distance(sight, food, cell))) / 1e4
          : 0;
      return (
        this.#roomAfter(sight, pose, [cell]) + nearer + this.random() / 2e4 - Number(this.#threatened(sight, cell)) / 4
      );
    };
    const turns = safeTurns(sight).map((heading) => ({ heading, worth: worth(heading) }));
    return (
      turns.sort((a, b) => b.worth - a.worth)[0]?.heading ?? (desperate ? (direct ?? sight.heading) : sight.heading)
    );
  }

  /** Whether another snake's head could get there on the same step. */
  #threatened(sight: Observation, cell: number): boolean {
    return sight.others.some(({ body }) => HEADINGS.some((heading) => neighbour(sight, body.head, heading) === cell));
  }

  /** From 0 to 1: how much of the room that it needs the snake has at the end of the path. */
  #roomAfter(sight: Observation, pose: Pose, path: readonly number[]): number {
    const last = path.at(-1) ?? 0;
    const fed = (sight.cells[last] ?? 0) & FOOD ? sight.growth : 0;
    const grown = Math.min(pose.growing, path.length) + Math.min(fed, 1);
    const body = [...path.toReversed(), ...pose.body].slice(0, pose.body.length + grown);
    const heading =
      HEADINGS.find((turn) => neighbour(sight, path.at(-2) ?? pose.body[0] ?? 0, turn) === last) ?? pose.heading;
    const needed = body.length + pose.growing + fed + 12;
    const { visited, followsTail } = this.#search(
      sight,
      { body, heading, growing: pose.growing + fed - grown },
      needed,
      false,
    );
    return followsTail && body.length > 12 ? 1 : Math.min(1, visited / needed);
  }

  /** Breadth first, through cells that will be free by the time it gets there, until food or `enough` cells. */
  #search(
    sight: Observation,
    { body, heading, growing }: Pose,
    enough: number,
    hungry: boolean,
  ): { path: number[]; visited: number; followsTail: boolean } {
    const freeFrom = this.#freeFrom;
    freeFrom.clear();
    for (const other of sight.others)
      for (const cell of other.body.toArray()) freeFrom.set(cell, hungry ? Infinity : 12);
    for (let offset = body.length - 1; offset >= 0; offset--)
      freeFrom.set(body[offset] ?? 0, body.length - offset + growing);
    const nodes = [{ cell: body[0] ?? 0, heading, steps: 0, parent: -1 }];
    const seen = new Set<number>();
    let followsTail = false;
    for (const [index, node] of nodes.entries()) {
      if (nodes.length > Math.min(enough, MAX_VISITS) || (followsTail && !hungry && body.length > 12)) break;
      if (hungry && index > 0 && (sight.cells[node.cell] ?? 0) & FOOD) {
        const path: number[] = [];
        for (let step: typeof node | undefined = node; step && step.parent >= 0; step = nodes[step.parent])
          path.push(step.cell);
        return { path: path.reverse(), visited: nodes.length, followsTail };
      }
      for (const turn of (sight.cells[node.cell] ?? 0) & ICE ? [node.heading] : HEADINGS) {
        const cell = neighbour(sight, node.cell, turn);
        const steps = node.steps + 1;
        const flags = sight.cells[cell] ?? 0;
        const key = 4 * cell + (flags & ICE ? HEADINGS.indexOf(turn) : 0);
        const backwards = turn === OPPOSITE[node.heading] && (index > 0 || body.length > 1);
        if (backwards || flags & WALL || seen.has(key) || (freeFrom.get(cell) ?? 0) > steps) continue;
        if (hungry && index === 0 && this.#threatened(sight, cell)) continue;
        followsTail ||= freeFrom.has(cell) && sight.others.length === 0;
        seen.add(key);
        nodes.push({ cell, heading: turn, steps, parent: index });
      }
    }
    return { path: [], visited: nodes.length - 1, followsTail };
  }
}
