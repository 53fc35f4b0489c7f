import { distance, HEADINGS, type Heading, neighbour, OPPOSITE, SNAKE, WALL } from "../field.ts";
import type { Observation, Strategy } from "./observation.ts";

/** The turns that do not crash at once. */
export function safeTurns(sight: Observation): Heading[] {
  const { body } = sight.you;
  return HEADINGS.filter((heading) => {
    const cell = neighbour(sight, body.head, heading);
    const leaving = cell === body.tail && sight.growing === 0;
    return (
      (body.length === 1 || heading !== OPPOSITE[sight.heading]) &&
      !((sight.cells[cell] ?? 0) & (leaving ? WALL : WALL | SNAKE))
    );
  });
}

/** `random` gives numbers from 0 up to 1. */
export function randomPilot(random: () => number): Strategy {
  return {
    plan: [],
    choose(sight) {
      const turns = safeTurns(sight);
      return turns[Math.floor(random() * turns.length)] ?? sight.heading;
    },
  };
}

export function greedyPilot(): Strategy {
  const pilot = {
    plan: [] as number[],
    choose(sight: Observation): Heading {
      const next = (heading: Heading): number => neighbour(sight, sight.you.body.head, heading);
      const cost = (heading: Heading): number =>
        Math.min(...sight.foods.map((food) => distance(sight, next(heading), food))) -
        (heading === sight.heading ? 0.5 : 0);
      const [best = sight.heading] = safeTurns(sight).sort((a, b) => cost(a) - cost(b));
      pilot.plan = [next(best)];
      return best;
    },
  };
  return pilot;
}
