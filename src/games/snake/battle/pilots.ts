// The built-in bots for Battlesnake's rules.
import { nextRandom, seedRandom } from "../../../game/random.ts";
import type { BuiltIn } from "../bots/built-in.ts";
import { HEADINGS, type Heading } from "../field.ts";
import { distance } from "./smart/model.ts";
import { searchMove } from "./smart/search.ts";
import { cellAhead, type Fighter, type Ground, OUTSIDE, type Position } from "./turn.ts";

type Pilot = (ground: Ground, position: Position, seat: number) => Heading;

const headOf = (snake: Fighter | undefined): number => snake?.body[0] ?? 0;

/** The moves that meet no wall, and no piece that will still be there. If there is none, one that loses. */
function openMoves(ground: Ground, { snakes }: Position, seat: number): Heading[] {
  const open = HEADINGS.filter((heading) => {
    const cell = cellAhead(ground, headOf(snakes[seat]), heading);
    return (
      cell !== OUTSIDE && snakes.every(({ body, out }) => out || [-1, body.length - 1].includes(body.indexOf(cell)))
    );
  });
  return open.length > 0 ? open : ["U"];
}

/** Heads for the nearest food. */
const greedy: Pilot = (ground, position, seat) => {
  const hunger = (heading: Heading): number => {
    const cell = cellAhead(ground, headOf(position.snakes[seat]), heading);
    return Math.min(99, ...position.food.map((food) => distance(ground, cell, food)));
  };
  return openMoves(ground, position, seat).reduce((best, heading) => (hunger(heading) < hunger(best) ? heading : best));
};

export function makePilot(name: BuiltIn, seed: number): Pilot {
  if (name === "smart") return searchMove;
  if (name === "greedy") return greedy;
  const random = seedRandom(seed);
  return (ground, position, seat) => {
    const moves = openMoves(ground, position, seat);
    return moves[nextRandom(random) % moves.length] as Heading;
  };
}
