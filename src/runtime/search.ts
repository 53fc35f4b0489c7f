// The computer opponent of any game that lists its moves and hides nothing: Monte Carlo tree search.

import type { Steps } from "../base/time-slices.ts";
import { finishInTimeSlices } from "../base/time-slices.ts";
import type { Random } from "../game/api.ts";
import type { GameDefinition } from "./definition.ts";
import { asStored } from "./log.ts";
import { placesOf, pointsFor } from "./outcome.ts";

/** A search ends after this many of the game's moves, or this many milliseconds. */
const BUDGET = { moves: 60_000, time: 1500 };

/** A playout that has not ended by then is judged by the scores. */
const LONGEST_PLAYOUT = 200;

const EXPLORATION = 1;

interface TreeNode {
  visits: number;
  /** For the seat that made the move which leads here. */
  points: number;
  /** By the move's JSON. In a game of chance, only some of them are legal at each visit. */
  readonly children: Map<string, TreeNode>;
}

/** Unlike `structuredClone`, it keeps each object's class. */
function clone<Value>(value: Value, seen = new Map<unknown, unknown>()): Value {
  // A function in the state could change the real game from inside the search.
  if (typeof value === "function") throw new TypeError("the computer cannot copy a state that holds a function");
  if (typeof value !== "object" || value === null) return value;
  if (seen.has(value)) return seen.get(value) as Value;
  if (Array.isArray(value)) {
    const list: unknown[] = [];
    seen.set(value, list);
    for (const item of value) list.push(clone(item, seen));
    return list as Value;
  }
  const whole = value instanceof Map || value instanceof Set || ArrayBuffer.isView(value);
  const copy = whole ? structuredClone(value) : Object.create(Object.getPrototypeOf(value));
  seen.set(value, copy);
  if (!whole) for (const [key, item] of Object.entries(value)) copy[key] = clone(item, seen);
  return copy;
}

/** A move that has not been tried, or else the one with the best upper confidence bound. */
function select<Move>(node: TreeNode, moves: readonly Move[], random: Random): [Move, TreeNode] {
  const options = moves.map((move): [Move, TreeNode] => {
    const key = JSON.stringify(move);
    const child = node.children.get(key) ?? { visits: 0, points: 0, children: new Map() };
    node.children.set(key, child);
    return [move, child];
  });
  const untried = options.filter(([, { visits }]) => visits === 0);
  if (untried.length > 0) return random.pick(untried);
  const bound = ({ visits, points }: TreeNode): number =>
    points / visits + EXPLORATION * Math.sqrt(Math.log(node.visits) / visits);
  return options.reduce((best, option) => (bound(option[1]) > bound(best[1]) ? option : best));
}

/** It has chance of its own, so it cannot know what the game's dice will show. */
export function searchMove<State, Move>(
  game: GameDefinition<State, Move>,
  state: State,
  seat: number,
  seats: number,
  random: Random,
  signal: AbortSignal,
): Promise<Move | undefined> {
  const guarded = <Value>(calls: () => Value): Value => (game.guard ? game.guard("legal", calls) : calls());
  const start = guarded(() => clone(state));
  const root: TreeNode = { visits: 0, points: 0, children: new Map() };
  let spent = 0;

  const playOut = (): void => {
    const now = clone(start);
    const path: [TreeNode, number][] = [];
    let node: TreeNode | undefined = root;
    let mover = seat;
    let result = game.result(now);
    for (let depth = 0; !result && depth < LONGEST_PLAYOUT; depth++, spent++) {
      if (depth > 0) mover = [game.turn?.(now) ?? (mover + 1) % seats].flat()[0] ?? mover;
      const moves = game.legal?.(now, mover) ?? [];
      if (moves.length === 0) break;
      const [move, child]: [Move, TreeNode?] = node ? select(node, moves, random) : [random.pick(moves)];
      if (child) path.push([child, mover]);
      node = child?.visits ? child : undefined;
      game.move(now, move, random, mover);
      result = game.result(now);
    }
    const scores = Array.from({ length: seats }, (_, one) => game.score?.(now, one) ?? 0);
    const outcome = { ending: "played", places: placesOf(seats, result?.winner, scores, () => false) };
    root.visits++;
    for (const [visited, by] of path) {
      visited.visits++;
      visited.points += pointsFor(outcome, by);
    }
  };

  function* search(): Steps<Move | undefined> {
    const moves = game.legal?.(start, seat) ?? [];
    const deadline = performance.now() + BUDGET.time;
    while (moves.length > 1 && spent++ < BUDGET.moves && performance.now() < deadline && !signal.aborted)
      yield guarded(playOut);
    const visitsOf = (move: Move): number => root.children.get(JSON.stringify(move))?.visits ?? 0;
    return asStored(moves.toSorted((a, b) => visitsOf(b) - visitsOf(a))[0]);
  }
  return finishInTimeSlices(search());
}
