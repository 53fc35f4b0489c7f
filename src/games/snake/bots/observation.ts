import { type State as ArenaState, GROWTH } from "../arena/rules.ts";
import type { Body } from "../body.ts";
import type { State as ClassicState } from "../classic/rules.ts";
import type { Field, Heading } from "../field.ts";
import type { State as LevelState } from "../levels/state.ts";

export interface Seen {
  readonly name: string;
  readonly body: Body;
  readonly growing?: number;
}

/** What a player can see of a game. The random generator is not part of it. */
export interface Observation extends Field {
  readonly turn: number;
  readonly you: Seen;
  readonly heading: Heading;
  /** Steps for which the tail will stay, and how many each food adds. */
  readonly growing: number;
  readonly growth: number;
  readonly others: readonly Seen[];
  readonly foods: readonly number[];
}

/** A built-in bot, for one game. */
export interface Strategy {
  choose(sight: Observation): Heading;
  /** The cells that it means to go through. */
  readonly plan: readonly number[];
}

const NOBODY: readonly Seen[] = [];

export function observeClassic({ width, height, cells, body, heading, steps, grows, food }: ClassicState): Observation {
  return {
    width,
    height,
    cells,
    heading,
    turn: steps,
    you: { name: "you", body },
    growing: 0,
    growth: Number(grows),
    others: NOBODY,
    foods: [food],
  };
}

export function observeLevel({
  width,
  height,
  cells,
  body,
  heading,
  steps,
  growing,
  setup,
  enemies,
  foods,
}: LevelState): Observation {
  const others = enemies.flatMap(({ snake }, index) => (snake ? { name: `enemy ${index + 1}`, body: snake.body } : []));
  return {
    width,
    height,
    cells,
    heading,
    turn: steps,
    you: { name: "you", body },
    growing,
    growth: setup.growth,
    others,
    foods,
  };
}

/** Nothing while that seat has no snake, unless the body that it last had is given. */
export function observeArena(
  { width, height, cells, seats, steps, foods }: ArenaState,
  names: readonly string[],
  seat: number,
  last?: Body,
): Observation | undefined {
  const name = names[seat] ?? "";
  const snake = seats[seat]?.snake;
  const others = seats.flatMap((other, index) =>
    other.snake && index !== seat
      ? { name: names[index] ?? "", body: other.snake.body, growing: other.snake.growing }
      : [],
  );
  const { body = last, heading = "R", growing = 0 } = snake ?? {};
  return (
    body && { width, height, cells, heading, turn: steps, you: { name, body }, growing, growth: GROWTH, others, foods }
  );
}
