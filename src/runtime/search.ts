// The computer opponent of any game that lists its moves and hides nothing: Monte Carlo tree search.

import type { Random } from "../game/api.ts";
import { clone } from "./clone.ts";
import type { GameDefinition } from "./definition.ts";
import { asStored } from "./log.ts";
import { placesOf, pointsFor } from "./outcome.ts";

/** A search ends after this many of the game's moves, so the same seed gives the same move on any machine. */
const BUDGET = 4000;
/** Milliseconds after which it ends anyway, for a game whose moves are slow. */
const MOST_TIME = 2500;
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
): Move | undefined {
  const root: TreeNode = { visits: 0, points: 0, children: new Map() };
  let spent = 0;

  const playOut = (): void => {
    const now = clone(state);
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

  const moves = game.legal?.(state, seat) ?? [];
  const deadline = performance.now() + MOST_TIME;
  while (moves.length > 1 && spent++ < BUDGET && performance.now() < deadline) playOut();
  const meritOf = (move: Move): number => {
    const { visits = 0, points = 0 } = root.children.get(JSON.stringify(move)) ?? {};
    return visits + points;
  };
  return asStored(moves.toSorted((a, b) => meritOf(b) - meritOf(a))[0]);
}
