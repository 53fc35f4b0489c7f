// The built-in bots for Battlesnake's rules.
import { nextRandom, seedRandom } from "../../../engine/random.ts";
import type { BuiltIn } from "../bots/built-in.ts";
import { HEADINGS, type Heading } from "../field.ts";
import { cellAhead, type Fighter, type Ground, OUTSIDE, type Position, playTurn } from "./turn.ts";

/** Turns that `smart` tries for one move on 11 x 11. A count and not a time, so that a seed always gives the same game. */
const EFFORT = 2500;
const WIN = 1e6;

export type Pilot = (ground: Ground, position: Position, seat: number) => Heading;

const headOf = (snake: Fighter | undefined): number => snake?.body[0] ?? 0;

function distance({ width, height, ruleset }: Ground, one: number, other: number): number {
  const across = Math.abs((one % width) - (other % width));
  const along = Math.abs(Math.floor(one / width) - Math.floor(other / width));
  return ruleset === "wrapped" ? Math.min(across, width - across) + Math.min(along, height - along) : across + along;
}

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

/** Looks ahead against the nearest snake, which is taken to know our move. Any others play greedily. */
class Search {
  readonly #neighbours: Int16Array;
  /** For each cell: after how many turns it is free, when it is reached, and by whom. */
  readonly #freeAt: Int16Array;
  readonly #reachedAt: Int16Array;
  readonly #owners: Int8Array;
  readonly #queue: Int16Array;
  #budget = 0;
  #rival = -1;

  constructor(
    readonly ground: Ground,
    readonly seat: number,
  ) {
    const cells = ground.width * ground.height;
    this.#neighbours = Int16Array.from({ length: 4 * cells }, (_, index) =>
      cellAhead(ground, index >> 2, HEADINGS[index & 3] as Heading),
    );
    this.#freeAt = new Int16Array(cells);
    this.#reachedAt = new Int16Array(cells);
    this.#owners = new Int8Array(cells);
    this.#queue = new Int16Array(cells);
  }

  choose(position: Position): Heading {
    const { ground, seat } = this;
    const { snakes } = position;
    const gap = (other: number): number => distance(ground, headOf(snakes[seat]), headOf(snakes[other]));
    this.#rival =
      [...snakes.keys()].filter((other) => other !== seat && !snakes[other]?.out).sort((a, b) => gap(a) - gap(b))[0] ??
      -1;
    this.#budget = (EFFORT * 121) / this.#queue.length / Math.max(1, snakes.filter(({ out }) => !out).length - 1);
    let moves = openMoves(ground, position, seat);
    for (let depth = 1; moves.length > 1 && depth < 30; depth++) {
      let best = -Infinity;
      let ordered = moves;
      for (const move of moves) {
        const value = this.#reply(position, move, depth, best, Infinity);
        if (value <= best) continue;
        best = value;
        ordered = [move, ...moves.filter((other) => other !== move)];
      }
      // A search that the budget cut short says less than the whole one before it.
      if (depth > 1 && this.#budget <= 0) break;
      moves = ordered;
      if (Math.abs(best) > WIN / 2) break;
    }
    return moves[0] as Heading;
  }

  #reply(position: Position, move: Heading, depth: number, alpha: number, beta: number): number {
    const { ground, seat } = this;
    const moves = position.snakes.map(({ out }, other) =>
      out || other === seat || other === this.#rival ? move : greedy(ground, position, other),
    );
    let least = beta;
    for (const reply of position.snakes[this.#rival]?.out === undefined && this.#rival >= 0
      ? openMoves(ground, position, this.#rival)
      : [move]) {
      this.#budget--;
      least = Math.min(
        least,
        this.#value(
          playTurn(ground, position, this.#rival < 0 ? moves : moves.with(this.#rival, reply)),
          depth - 1,
          alpha,
          least,
        ),
      );
      if (least <= alpha) break;
    }
    return least;
  }

  #value(position: Position, depth: number, alpha: number, beta: number): number {
    const { snakes } = position;
    const rivals = snakes.some(({ out }, other) => other !== this.seat && !out);
    if (snakes[this.seat]?.out) return rivals || snakes.length === 1 ? -WIN - depth : -WIN / 4;
    if (!rivals && snakes.length > 1) return WIN + depth;
    if (depth === 0 || this.#budget <= 0) return this.#evaluate(position);
    let best = alpha;
    for (const move of openMoves(this.ground, position, this.seat)) {
      best = Math.max(best, this.#reply(position, move, depth, best, beta));
      if (best >= beta) break;
    }
    return best;
  }

  /** Gives each cell to the snake that can be there first. Of two that come together, the longer. */
  #shareOut({ snakes }: Position): void {
    const growing = this.ground.ruleset === "constrictor";
    const queue = this.#queue;
    this.#freeAt.fill(0);
    this.#owners.fill(-1);
    let end = 0;
    const longestFirst = [...snakes.keys()].sort(
      (a, b) =>
        (snakes[b]?.body.length ?? 0) - (snakes[a]?.body.length ?? 0) ||
        Number(a === this.seat) - Number(b === this.seat),
    );
    for (const seat of longestFirst) {
      const { body, out } = snakes[seat] as Fighter;
      if (out) continue;
      for (let piece = body.length - 1; piece >= 0; piece--)
        this.#freeAt[body[piece] ?? 0] = growing ? 9999 : body.length - piece;
      const head = body[0] ?? 0;
      this.#owners[head] = seat;
      this.#reachedAt[head] = 0;
      queue[end++] = head;
    }
    for (let next = 0; next < end; next++) {
      const from = queue[next] ?? 0;
      const time = (this.#reachedAt[from] ?? 0) + 1;
      for (let side = 0; side < 4; side++) {
        const cell = this.#neighbours[4 * from + side] ?? OUTSIDE;
        if (cell === OUTSIDE || this.#owners[cell] !== -1 || (this.#freeAt[cell] ?? 0) > time) continue;
        this.#owners[cell] = this.#owners[from] ?? -1;
        this.#reachedAt[cell] = time;
        queue[end++] = cell;
      }
    }
  }

  /** Room counts most, then being the longer, then food that is ours to take. */
  #evaluate(position: Position): number {
    const { seat } = this;
    const { body, health } = position.snakes[seat] as Fighter;
    this.#shareOut(position);
    let room = 0;
    let theirs = 0;
    for (const owner of this.#owners) {
      if (owner === seat) room++;
      else if (owner >= 0) theirs++;
    }
    const nearest = position.food.reduce(
      (least, cell) => (this.#owners[cell] === seat ? Math.min(least, this.#reachedAt[cell] ?? 0) : least),
      30,
    );
    const longest = position.snakes.reduce(
      (most, other, index) => (other.out || index === seat ? most : Math.max(most, other.body.length)),
      0,
    );
    const lead = longest === 0 ? 0 : Math.min(4, body.length - longest);
    const cramped = Math.max(0, body.length - room);
    const starving = this.ground.ruleset === "constrictor" ? 0 : Math.max(0, nearest + 10 - health);
    return room - theirs + 18 * lead - (longest > 0 && lead < 4 ? nearest / 2 : 0) - 6 * cramped - 10 * starving;
  }
}

export function makePilot(name: BuiltIn, seed: number): Pilot {
  const random = seedRandom(seed);
  let search: Search | undefined;
  if (name === "greedy") return greedy;
  return (ground, position, seat) => {
    if (name === "smart") {
      search ??= new Search(ground, seat);
      return search.choose(position);
    }
    const moves = openMoves(ground, position, seat);
    return moves[nextRandom(random) % moves.length] as Heading;
  };
}
