import { nextRandom, seedRandom } from "../../../game/random.ts";
import type { Rules } from "../../../runtime/definition.ts";
import { Body } from "../body.ts";
import {
  FAST,
  FOOD,
  HEADINGS,
  type Heading,
  ICE,
  MUD,
  neighbour,
  OPPOSITE,
  queueTurn,
  SNAKE,
  takeTurn,
  terrainOf,
  WALL,
} from "../field.ts";
import { LEVEL_LETTERS, parseBoard } from "../formats/board.ts";
import { moveEnemies, removeEnemy } from "./enemies.ts";
import { reachable } from "./reach.ts";
import {
  copyState,
  count,
  crawl,
  freeCell,
  PICKUPS,
  type Pickup,
  type Setup,
  type State,
  takeFood,
  trim,
} from "./state.ts";

export const EFFECT_TIMES = { ghost: 6000, rainbow: 7000, twin: 15_000 };
export const MAX_ENEMIES = 20;
export const KILL_POINTS = 3;
/** A win scores a point for every two seconds that it took less than this. */
const PAR_TIME = 120_000;
const ITEM_RETURN = 15_000;
const ITEM_STAY = 12_000;
const ITEM_STEPS = 80;
const RESPAWN_PAUSE = 1200;

/** What reaching the goal at this moment adds to the score. */
export function timeBonus({ time }: State): number {
  return Math.max(0, Math.floor((PAR_TIME - time) / 2000));
}

function stockFood(state: State): void {
  while (state.foods.length < state.setup.foods) {
    const cell = freeCell(state);
    if (cell === undefined) break;
    state.foods.push(cell);
    state.cells[cell] = (state.cells[cell] ?? 0) | FOOD;
  }
  const { goal } = state.setup;
  if (goal > 0 ? state.eaten < goal : state.foods.length > 0 || state.enemies.some(({ snake }) => snake)) return;
  state.outcome = "won";
  if (goal > 0) state.score += timeBonus(state);
}

/** A ghost can end up behind walls, and then the food has to come too. */
function updateRange(state: State): void {
  if (state.range.includes(state.body.head)) return;
  state.range = reachable(state, state.body.head);
  for (const food of state.foods.filter((cell) => !state.range.includes(cell))) takeFood(state, food);
}

function eat(state: State, cell: number): boolean {
  if (!takeFood(state, cell)) return false;
  state.eaten++;
  state.score++;
  return true;
}

function spawnTwin(state: State): void {
  const sides = HEADINGS.filter((side) => side !== state.heading && side !== OPPOSITE[state.heading]);
  const beside = (side: Heading, steps: number): number =>
    steps === 0 ? state.body.head : neighbour(state, beside(side, steps - 1), side);
  const places = [3, 2, 1, 0].flatMap((steps) => sides.map((side) => beside(side, steps)));
  const cell = places.find((place) => !((state.cells[place] ?? 0) & WALL)) ?? state.body.head;
  state.twin = { body: new Body(cell), heading: state.heading, queue: [], growing: 3 };
}

function usePickup(state: State, kind: Pickup): void {
  if (kind === "life") state.lives++;
  else if (kind === "shrink") {
    trim(state, state.own, state.body, Math.ceil(state.body.length / 2));
    state.growing = 0;
  } else state.until[kind] = state.time + EFFECT_TIMES[kind];
  if (kind === "twin") spawnTwin(state);
}

function takeItem(state: State, cell: number): void {
  const item = state.items.get(cell);
  if (!item || item.from > state.time) return;
  if (item.until < Infinity || item.kind === "life") state.items.delete(cell);
  item.from = state.time + ITEM_RETURN;
  usePickup(state, item.kind);
}

function scatterItems(state: State): void {
  if (!state.setup.pickups || state.steps % ITEM_STEPS > 0) return;
  for (const [cell, { until }] of state.items) if (until <= state.time) state.items.delete(cell);
  const cell = freeCell(state);
  const kinds = Object.values(PICKUPS);
  const kind = kinds[nextRandom(state.random) % kinds.length];
  if (cell !== undefined && kind) state.items.set(cell, { kind, from: state.time, until: state.time + ITEM_STAY });
}

/** With a life to spare, the snake starts again as a ghost, and grows back to half its length. */
function crash(state: State): void {
  if (state.lives === 0) {
    state.outcome = "crashed";
    return;
  }
  state.lives--;
  state.growing = state.body.length >> 1;
  trim(state, state.own, state.body, 0);
  state.body = new Body(state.start);
  count(state, state.own, state.start, 1);
  [state.heading, state.queue.length, state.twin] = ["R", 0, undefined];
  state.until.ghost = state.time + RESPAWN_PAUSE + 2000;
  state.due += RESPAWN_PAUSE;
}

function isBlocked(state: State, cell: number): boolean {
  const leaving = Number(cell === state.body.tail && state.growing === 0);
  return ((state.cells[cell] ?? 0) & WALL) !== 0 || (state.own[cell] ?? 0) > leaving || (state.hostile[cell] ?? 0) > 0;
}

function movePlayer(state: State): void {
  const { cells, until, body } = state;
  if (
    !((cells[body.head] ?? 0) & ICE) ||
    ((cells[neighbour(state, body.head, state.heading)] ?? 0) & WALL && until.rainbow)
  )
    takeTurn(state);
  const ahead = neighbour(state, body.head, state.heading);
  // An effect that has run out lasts until the snake is in the open, and about to stay there.
  if (
    !((cells[body.head] ?? 0) & WALL) &&
    !isBlocked(state, ahead) &&
    !isBlocked(state, neighbour(state, ahead, state.heading))
  ) {
    const ghost = until.ghost;
    for (const effect of ["ghost", "rainbow"] as const) if (until[effect] <= state.time) until[effect] = 0;
    if (ghost && !until.ghost) updateRange(state);
  }
  if (until.rainbow && state.hostile[ahead]) {
    for (const enemy of state.enemies.filter(({ snake }) => snake?.body.includes(ahead))) removeEnemy(state, enemy);
    state.score += KILL_POINTS;
  }
  if (!until.ghost && until.rainbow && (cells[ahead] ?? 0) & WALL) return;
  if (!until.ghost && !until.rainbow && isBlocked(state, ahead)) {
    crash(state);
    return;
  }
  if (eat(state, ahead)) state.growing += state.setup.growth;
  crawl(state, state, state.own, ahead);
}

/** It goes the way that the player goes, and waits where it cannot. What it eats counts, and makes nobody longer. */
function moveTwin(state: State): void {
  if (state.until.twin <= state.time) state.twin = undefined;
  const { twin } = state;
  if (!twin) return;
  twin.heading = state.heading;
  const ahead = neighbour(state, twin.body.head, twin.heading);
  if ((state.cells[ahead] ?? 0) & WALL || state.hostile[ahead]) return;
  crawl(state, twin, undefined, ahead);
  eat(state, ahead);
}

export const levelRules = {
  id: "snake-level",
  version: 1,
  seats: 1,

  start(_random, { options: setup, seed }) {
    const { width, height, tiles } = parseBoard(setup.board, LEVEL_LETTERS);
    const cells = Uint8Array.from(tiles, terrainOf);
    const start = tiles.indexOf("S");
    const state: State = {
      setup,
      width,
      height,
      cells,
      start,
      random: seedRandom(seed),
      range: reachable({ width, height, cells }, start),

      body: new Body(start),
      heading: "R",
      queue: [],
      growing: 0,
      twin: undefined,
      lives: 0,

      own: new Uint16Array(cells.length),
      hostile: new Uint16Array(cells.length),
      foods: [],
      items: new Map(),
      enemies: [],

      until: { ghost: 0, rainbow: 0, twin: 0 },
      eaten: 0,
      score: 0,
      steps: 0,
      time: 0,
      due: Math.round(1000 / setup.speed),

      outcome: "playing",
    };
    count(state, state.own, start, 1);
    for (const { 0: letter, index } of tiles.matchAll(/[HPLRTN]/g)) {
      if (letter !== "N")
        state.items.set(index, { kind: PICKUPS[letter as keyof typeof PICKUPS], from: 0, until: Infinity });
      else if (state.enemies.length < MAX_ENEMIES) state.enemies.push({ home: index, snake: undefined, returns: 0 });
    }
    for (let more = 0; more < setup.enemies; more++)
      state.enemies.push({ home: freeCell(state) ?? start, snake: undefined, returns: 0 });
    stockFood(state);
    moveEnemies(state);
    return state;
  },

  move: queueTurn,

  interval: (state) => state.due - state.time,

  tick(state) {
    if (state.outcome !== "playing") return;
    state.time = state.due;
    state.steps++;
    movePlayer(state);
    if (state.outcome !== "playing") return;
    moveTwin(state);
    takeItem(state, state.body.head);
    moveEnemies(state);
    stockFood(state);
    scatterItems(state);
    const ground = (state.cells[state.body.head] ?? 0) & ~SNAKE;
    state.due += Math.round(((ground & FAST ? 0.6 : ground & MUD ? 2 : 1) * 1000) / state.setup.speed);
  },

  result: (state) => (state.outcome === "playing" ? undefined : {}),
  score: (state) => state.score,

  copy: copyState,
} satisfies Rules<State, Heading, Setup>;
