import { nextRandom, type RandomState, seedRandom } from "../../../game/random.ts";
import type { Rules } from "../../../runtime/definition.ts";
import { HEADINGS, type Heading } from "../field.ts";
import type { Fighter } from "./turn.ts";
import { cellAhead, FULL_HEALTH, type Ground, type Position, playTurn, type Ruleset } from "./turn.ts";

export const MAX_SNAKES = 8;
export const SIDES = [7, 25] as const;
/** In percent, on each turn. */
export const FOOD_CHANCE = 15;
export const HAZARD_DAMAGE = 14;
/** Snakes that are still alive after this many turns have drawn. */
const LAST_TURN = 10_000;
/** Milliseconds for a turn in a replay. */
const TURN_TIME = 150;

export interface Setup {
  readonly ruleset: Ruleset;
  readonly width: number;
  readonly height: number;
}

export interface State {
  readonly ground: Ground;
  readonly random: RandomState;
  /** For each snake, how many turns it has survived. */
  readonly survived: number[];
  position: Position;
  /** For the next turn. */
  moves: (Heading | undefined)[];
  turn: number;
}

function pick<T>(random: RandomState, items: readonly T[]): T[] {
  return items.length === 0 ? [] : [items[nextRandom(random) % items.length] as T];
}

function shuffled<T>(random: RandomState, items: readonly T[]): T[] {
  return items
    .map((item) => ({ item, order: nextRandom(random) }))
    .sort((a, b) => a.order - b.order)
    .map(({ item }) => item);
}

/** Snakes fill the four corners or the four sides first. If `fed`, each has food diagonally beside it, on its side away from the middle. */
function firstPosition({ ruleset, width, height }: Setup, seats: number, random: RandomState, fed: boolean): Position {
  const xs = [1, (width - 1) >> 1, width - 2] as const;
  const ys = [1, (height - 1) >> 1, height - 2] as const;
  const corners = [xs[0], xs[2]].flatMap((x) => [ys[0], ys[2]].map((y) => ({ x, y })));
  const sides = [...[xs[0], xs[2]].map((x) => ({ x, y: ys[1] })), ...[ys[0], ys[2]].map((y) => ({ x: xs[1], y }))];
  const starts = shuffled(random, [corners, sides])
    .flatMap((points) => shuffled(random, points))
    .slice(0, seats);
  const snakes = starts.map(({ x, y }) => ({ health: FULL_HEALTH, body: new Array<number>(3).fill(y * width + x) }));
  const food = [ys[1] * width + xs[1]];
  for (const start of fed ? starts : []) {
    const diagonals = [-1, 1].flatMap((right) => [-1, 1].map((up) => ({ x: start.x + right, y: start.y + up })));
    const outward = diagonals.filter(
      ({ x, y }) => (x - start.x) * (start.x - xs[1]) > 0 || (y - start.y) * (start.y - ys[1]) > 0,
    );
    const cells = outward
      .filter(({ x, y }) => x % (width - 1) !== 0 || y % (height - 1) !== 0)
      .map(({ x, y }) => y * width + x);
    food.push(
      ...pick(
        random,
        cells.filter((cell) => !food.includes(cell)),
      ),
    );
  }
  return { snakes, food: ruleset === "constrictor" ? [] : food };
}

/** New food never lands where a head could take it on the next turn. */
function restock({ ground, random }: State, { snakes, food }: Position): readonly number[] {
  if (ground.ruleset === "constrictor" || (food.length > 0 && nextRandom(random) % 100 >= FOOD_CHANCE)) return food;
  const taken = new Set(food);
  for (const { body, out } of snakes)
    for (const cell of out ? [] : [...body, ...HEADINGS.map((heading) => cellAhead(ground, body[0] ?? 0, heading))])
      taken.add(cell);
  return [
    ...food,
    ...pick(
      random,
      [...Array(ground.width * ground.height).keys()].filter((cell) => !taken.has(cell)),
    ),
  ];
}

export function livingSeats({ snakes }: Position): number[] {
  return [...snakes.keys()].filter((seat) => !snakes[seat]?.out);
}

/** The last one alive, where there were several. */
export function winnerOf({ position }: State): number | undefined {
  const living = livingSeats(position);
  return position.snakes.length > 1 && living.length === 1 ? living[0] : undefined;
}

export function firstState(setup: Setup, seats: number, seed: number, fed: boolean): State {
  const { ruleset, width, height } = setup;
  const random = seedRandom(seed);
  return {
    ground: { ruleset, width, height, hazards: [], hazardDamage: HAZARD_DAMAGE },
    random,
    survived: new Array<number>(seats).fill(0),
    position: firstPosition(setup, seats, random, fed),
    moves: [],
    turn: 0,
  };
}

export const battleRules = {
  id: "snake-battle",
  version: 2,
  seats: [1, MAX_SNAKES],

  // More than four snakes on a small board share the food in the middle.
  start: (_random, { seats, options, seed }) =>
    firstState(options, seats, seed, seats <= 4 || options.width * options.height >= 11 * 11),

  turn: (state) => livingSeats(state.position),

  move(state, heading, _random, seat) {
    state.moves[seat] = heading;
  },

  leave(state, seat) {
    const { snakes } = state.position;
    state.position = { ...state.position, snakes: snakes.with(seat, { ...(snakes[seat] as Fighter), out: "forfeit" }) };
  },
  interval: () => TURN_TIME,

  tick(state) {
    const position = playTurn(state.ground, state.position, state.moves);
    state.position = { ...position, food: restock(state, position) };
    state.moves = [];
    state.turn++;
    for (const seat of livingSeats(position)) state.survived[seat] = state.turn;
  },

  result: ({ position, survived, turn }) =>
    livingSeats(position).length < Math.min(2, survived.length) || turn >= LAST_TURN ? { ending: "time" } : undefined,
  score: (state, seat) => state.survived[seat] ?? 0,
} satisfies Rules<State, Heading, Setup>;
