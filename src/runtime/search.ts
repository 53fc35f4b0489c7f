// The computer opponent of any game that lists its moves and hides nothing: Monte Carlo tree search, which also proves wins
// and losses where no chance is in the way.

import type { Random } from "../game/api.ts";
import { randomOf } from "../game/random.ts";
import { clone } from "./clone.ts";
import type { GameDefinition } from "./definition.ts";
import { asStored } from "./log.ts";
import { placesOf, pointsFor } from "./outcome.ts";

/** A search ends after this many of the game's moves, or this much work in usual milliseconds. Real time never ends it. */
const MOST_MOVES = 20_000;
const MOST_WORK = 250;
/** A playout that has not ended by then is judged by the scores. */
const LONGEST_PLAYOUT = 200;

const EXPLORATION = 0.6;
/** What a move has earned later in a playout counts as much as its own visits do, when it has had this many. */
const BORROWING = 10;

interface TreeNode<State, Move> {
  readonly move: Move;
  /** The move's JSON. */
  readonly key: string;
  visits: number;
  /** For the seat that made the move. */
  points: number;
  /** The same, of the playouts in which that seat made this move now or later. */
  laterVisits: number;
  laterPoints: number;
  /** In a game of chance, only some of them are legal at each visit. */
  children?: Map<string, TreeNode<State, Move>>;
  /** Where no chance leads here: the position, and who has which moves in it. */
  known?: Position<State, Move>;
  /** Each seat's points with best play. */
  proven?: readonly number[];
}

interface Position<State, Move> {
  readonly state: State;
  readonly mover: number;
  readonly options: readonly TreeNode<State, Move>[];
}

function nodeOf<State, Move>(move: Move, key: string): TreeNode<State, Move> {
  return { move, key, visits: 0, points: 0, laterVisits: 0, laterPoints: 0 };
}

function childrenOf<State, Move>(node: TreeNode<State, Move>, moves: readonly Move[]): TreeNode<State, Move>[] {
  node.children ??= new Map();
  const { children } = node;
  return moves.map((move) => {
    const key = JSON.stringify(move);
    const child = children.get(key) ?? nodeOf(move, key);
    children.set(key, child);
    return child;
  });
}

/** The move with the best upper confidence bound. Those that have not been tried come first. */
function select<State, Move>(visits: number, options: readonly TreeNode<State, Move>[], mover: number, random: Random) {
  const log = Math.log(visits + 1);
  const first = random.int(options.length);
  let best = options[first] as TreeNode<State, Move>;
  let most = -1;
  for (let index = 0; index < options.length; index++) {
    const one = options[(first + index) % options.length] as TreeNode<State, Move>;
    const later = (one.laterPoints + 0.5) / (one.laterVisits + 1);
    const borrowed = BORROWING / (BORROWING + one.visits);
    const bound =
      one.proven?.[mover] ??
      (one.visits === 0
        ? 10 + later
        : borrowed * later + ((1 - borrowed) * one.points) / one.visits + EXPLORATION * Math.sqrt(log / one.visits));
    if (bound <= most) continue;
    best = one;
    most = bound;
  }
  return best;
}

/** A position is proven by one winning move, or by all of its moves. */
function proofOf<State, Move>({ mover, options }: Position<State, Move>): readonly number[] | undefined {
  let best: readonly number[] | undefined;
  for (const { proven } of options) if (proven && (proven[mover] ?? 0) > (best?.[mover] ?? -1)) best = proven;
  return best?.[mover] === 1 || options.every(({ proven }) => proven) ? best : undefined;
}

/** It has chance of its own, so it cannot know what the game's dice will show. */
export function searchMove<State, Move>(
  game: GameDefinition<State, Move>,
  state: State,
  seat: number,
  seats: number,
  random: Random,
  workDone: () => number,
): Move | undefined {
  type Node = TreeNode<State, Move>;
  const root = nodeOf<State, Move>(undefined as Move, "");
  const first = childrenOf(root, game.legal?.(state, seat) ?? []);
  root.known = { state, mover: seat, options: first };
  let spent = 0;
  const enough = workDone() + MOST_WORK;
  /** Whether this playout has met no chance yet. */
  let certain = true;
  const usual = Math.random;
  const dice = randomOf((count) => {
    certain = false;
    return random.int(count);
  });

  const pointsIn = (now: State, winner: number | undefined): number[] => {
    const scores = Array.from({ length: seats }, (_, one) => game.score?.(now, one) ?? 0);
    const outcome = { ending: "played", places: placesOf(seats, winner, scores, () => false) };
    return scores.map((_, one) => pointsFor(outcome, one));
  };
  const moverIn = (now: State, before: number): number => {
    const turn = game.turn?.(now) ?? (before + 1) % seats;
    return typeof turn === "number" ? turn : (turn[0] ?? before);
  };

  const playOut = (): void => {
    /** Each choice in the tree: who made it, among what, and what they chose. */
    const path: [mover: number, options: readonly Node[], chosen: Node][] = [];
    const made: string[] = [];
    let node: Node | undefined = root;
    let position = root.known as Position<State, Move>;
    while (node.known && !node.proven) {
      position = node.known;
      node = select(node.visits, position.options, position.mover, random);
      path.push([position.mover, position.options, node]);
      made.push(position.mover + node.key);
    }
    let points = node.proven;
    const now = points ? state : clone(position.state);
    let { mover } = position;
    let { move } = node;
    certain = true;
    for (let depth = 0; !points; depth++, spent++) {
      game.move(now, move, dice, mover);
      const result = game.result(now);
      mover = result ? mover : moverIn(now, mover);
      const ends = result || depth === LONGEST_PLAYOUT || workDone() >= enough;
      const moves = ends ? [] : (game.legal?.(now, mover) ?? []);
      if (moves.length === 0) {
        points = pointsIn(now, result?.winner);
        if (node && certain && result) node.proven = points;
      } else if (node?.visits) {
        const options: Node[] = childrenOf(node, moves);
        if (certain) node.known = { state: clone(now), mover, options };
        node = select(node.visits, options, mover, random);
        path.push([mover, options, node]);
        made.push(mover + node.key);
        move = node.move;
      } else {
        node = undefined;
        move = random.pick(moves);
        made.push(mover + JSON.stringify(move));
      }
    }
    const later = new Set(made.slice(path.length));
    for (let index = path.length - 1; index >= 0; index--) {
      const [by, options, chosen] = path[index] as (typeof path)[number];
      const earned = points[by] ?? 0;
      later.add(made[index] as string);
      chosen.visits++;
      chosen.points += earned;
      if (chosen.known) chosen.proven ??= proofOf(chosen.known);
      for (const option of options) {
        if (!later.has(by + option.key)) continue;
        option.laterVisits++;
        option.laterPoints += earned;
      }
    }
    root.visits++;
    root.proven = proofOf(root.known as Position<State, Move>);
  };

  Math.random = () => dice.int(2 ** 30) / 2 ** 30;
  try {
    while (first.length > 1 && !root.proven && spent++ < MOST_MOVES && workDone() < enough) playOut();
  } finally {
    Math.random = usual;
  }
  // Of moves that are proven alike, it takes the one after which the other side is most likely to go wrong.
  const meritOf = ({ proven, visits, points }: Node): number => {
    const sure = proven?.[seat];
    if (sure === undefined) return visits + points;
    const mean = points / visits;
    return sure === 1 ? Infinity : sure === 0 ? mean - 2 : root.proven ? mean : visits + points;
  };
  return asStored(first.reduce((best, one) => (meritOf(one) > meritOf(best) ? one : best), first[0] ?? root).move);
}
