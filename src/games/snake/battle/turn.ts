// One turn by Battlesnake's rules. It makes new snakes and changes nothing, so a search can try turns freely.
import type { Heading } from "../field.ts";

export const RULESETS = ["standard", "wrapped", "constrictor"] as const;
export type Ruleset = (typeof RULESETS)[number];

export const FULL_HEALTH = 100;
/** The cell of a head that has left the board. */
export const OUTSIDE = -1;

export type Cause =
  | "out-of-health"
  | "hazard"
  | "wall-collision"
  | "snake-self-collision"
  | "snake-collision"
  | "head-collision"
  | "forfeit";

/** Cells are numbered row by row from the bottom left. */
export interface Ground {
  readonly ruleset: Ruleset;
  readonly width: number;
  readonly height: number;
  readonly hazards: readonly number[];
  readonly hazardDamage: number;
}

export interface Fighter {
  readonly health: number;
  /** From the head. A tail that will stay is listed twice. */
  readonly body: readonly number[];
  /** Why it is out, and whom it ran into. */
  readonly out?: Cause;
  readonly by?: number;
}

export interface Position {
  readonly snakes: readonly Fighter[];
  readonly food: readonly number[];
}

export function cellAhead({ ruleset, width, height }: Ground, cell: number, heading: Heading): number {
  const x = (cell % width) + Number(heading === "R") - Number(heading === "L");
  const y = Math.floor(cell / width) + Number(heading === "U") - Number(heading === "D");
  if (ruleset === "wrapped") return ((y + height) % height) * width + ((x + width) % width);
  return x < 0 || y < 0 || x >= width || y >= height ? OUTSIDE : y * width + x;
}

/** The way that it last went, which is up before its first move. */
export function headingOf(ground: Ground, { body: [head = 0, neck = 0] }: Fighter): Heading {
  return (["D", "L", "R"] as const).find((heading) => cellAhead(ground, neck, heading) === head) ?? "U";
}

function advance(ground: Ground, food: readonly number[], snake: Fighter, heading: Heading): Fighter {
  const head = cellAhead(ground, snake.body[0] ?? 0, heading);
  const body = [head, ...snake.body];
  body.pop();
  if (food.includes(head)) return { health: FULL_HEALTH, body: [...body, body.at(-1) ?? head] };
  const burnt = ground.hazards.includes(head);
  const health = Math.max(0, snake.health - 1 - (burnt ? ground.hazardDamage : 0));
  if (health === 0) return { health, body, out: burnt ? "hazard" : "out-of-health" };
  return head === OUTSIDE ? { health, body, out: "wall-collision" } : { health, body };
}

/** Those that crash in this turn still count as being in each other's way. */
function collide(snakes: readonly Fighter[], snake: Fighter): Fighter {
  const head = snake.body[0] ?? 0;
  if (snake.body.includes(head, 1)) return { ...snake, out: "snake-self-collision" };
  const blocker = snakes.findIndex((other) => !other.out && other.body.includes(head, 1));
  if (blocker >= 0) return { ...snake, out: "snake-collision", by: blocker };
  const winner = snakes.findIndex(
    (other) => other !== snake && !other.out && other.body[0] === head && other.body.length >= snake.body.length,
  );
  return winner < 0 ? snake : { ...snake, out: "head-collision", by: winner };
}

/** A constrictor never hungers, and grows on every turn. */
function constrict(snake: Fighter): Fighter {
  const { body } = snake;
  return { health: FULL_HEALTH, body: body.at(-1) === body.at(-2) ? body : [...body, body.at(-1) ?? 0] };
}

/** A snake without a move goes on as it went. New food is not part of this. */
export function playTurn(
  ground: Ground,
  { snakes, food }: Position,
  moves: readonly (Heading | undefined)[],
): Position {
  const moved = snakes.map((snake, seat) =>
    snake.out ? snake : advance(ground, food, snake, moves[seat] ?? headingOf(ground, snake)),
  );
  const after = moved.map((snake) => (snake.out ? snake : collide(moved, snake)));
  if (ground.ruleset === "constrictor")
    return { snakes: after.map((snake) => (snake.out ? snake : constrict(snake))), food: [] };
  return { snakes: after, food: food.filter((cell) => !moved.some((snake) => !snake.out && snake.body[0] === cell)) };
}
