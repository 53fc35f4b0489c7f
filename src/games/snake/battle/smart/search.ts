// Alpha-beta search, ever deeper until its effort is spent. The nearest snake is taken to know our move.
import { HEADINGS, type Heading } from "../../field.ts";
import { FULL_HEALTH, type Ground, type Position } from "../turn.ts";
import { evaluate, WORTH } from "./evaluation.ts";
import { distance, MAX_TURNS, Model } from "./model.ts";
import { Territory } from "./territory.ts";

/** For one move, in cells visited. A count and not a time, so that a seed always gives the same game. */
const EFFORT = 160_000;
/** What one snake's move costs, in the same unit. */
const MOVE_EFFORT = 6;
const WIN = 1_000_000;
/** Below any position in which both live, since a draw is no win. */
const DRAW = -WIN / 10;
const NOBODY = -1;
const HINTS = 1 << 14;

class Search {
  readonly #model: Model;
  readonly #territory: Territory;
  /** The side that was last best, plus one, by a hash of the turn and the two heads. It is tried first. */
  readonly #hints = new Uint8Array(HINTS);
  /** The same by the mover's cell alone, for positions that are new. */
  readonly #habits: Uint8Array;
  #effort = EFFORT;
  /** The best side at the root so far. */
  #choice = 0;
  /** Rewards the meals on the present line for coming early. Without it a snake puts off what it can always do later. */
  #haste = 0;

  constructor(
    model: Model,
    readonly seat: number,
  ) {
    this.#model = model;
    this.#territory = new Territory(model, seat);
    this.#habits = new Uint8Array(2 * model.wall);
  }

  choose(): Heading {
    const open = [0, 1, 2, 3].filter((side) => this.#isOpen(this.#ahead(this.seat, side)));
    this.#choice = open[0] ?? 0;
    for (let depth = 1; open.length > 1 && depth < MAX_TURNS && this.#effort > 0; depth++)
      if (Math.abs(this.#ourMove(depth, -2 * WIN, 2 * WIN)) > WIN / 2) break;
    return HEADINGS[this.#choice] as Heading;
  }

  #ahead(seat: number, side: number): number {
    return this.#model.neighbours[4 * (this.#model.heads[seat] ?? 0) + side] ?? 0;
  }

  #isOpen(cell: number): boolean {
    return this.#model.freeIn(cell) <= 1;
  }

  #hintPlace(ours: number, theirs: number, mover: number): number {
    return Math.imul((((2 * this.#model.turn + mover) << 10) + ours) * 1024 + theirs, 0x9e3779b1) >>> 18;
  }

  #nearestRival(): number {
    const { ground, seats, heads, lengths } = this.#model;
    let rival = NOBODY;
    let least = Infinity;
    for (let other = 0; other < seats; other++) {
      if (other === this.seat || lengths[other] === 0) continue;
      if (seats === 2) return other;
      const gap = distance(ground, heads[this.seat] ?? 0, heads[other] ?? 0);
      if (gap >= least) continue;
      rival = other;
      least = gap;
    }
    return rival;
  }

  /** Rivals may miss a loss that is far off, or one that needs them to guess our move. Food is the easiest guess. */
  #loss(): number {
    const { turn, heads, healths, wall } = this.#model;
    const hope = heads[this.seat] === wall ? 0 : healths[this.seat] === FULL_HEALTH ? 1 : 2;
    return 3 * turn + hope - WIN;
  }

  /** Once the effort is spent, the values that come back mean nothing. */
  #ourMove(depth: number, alpha: number, beta: number): number {
    const model = this.#model;
    const rival = this.#nearestRival();
    if (model.lengths[this.seat] === 0) return rival === NOBODY && model.seats > 1 ? DRAW : this.#loss();
    if (rival === NOBODY && model.seats > 1) return WIN - model.turn;
    if (depth === 0) {
      this.#effort -= this.#territory.survey();
      return evaluate(this.#territory) + this.#haste;
    }
    const head = model.heads[this.seat] ?? 0;
    const place = this.#hintPlace(head, rival === NOBODY ? 0 : (model.heads[rival] ?? 0), 0);
    const first = model.turn === 0 ? this.#choice : (this.#hints[place] || this.#habits[head] || 1) - 1;
    let best = -Infinity;
    for (let tried = 0; tried < 4 && best < beta; tried++) {
      const side = first ^ tried;
      const cell = this.#ahead(this.seat, side);
      if (!this.#isOpen(cell)) continue;
      const value = this.#theirMove(rival, cell, depth, Math.max(alpha, best), beta);
      if (this.#effort <= 0) return 0;
      if (value <= best) continue;
      best = value;
      if (value <= alpha) continue;
      this.#hints[place] = side + 1;
      this.#habits[head] = side + 1;
      if (model.turn === 0) this.#choice = side;
    }
    return best === -Infinity ? this.#theirMove(rival, model.wall, depth, alpha, beta) : best;
  }

  #theirMove(rival: number, ours: number, depth: number, alpha: number, beta: number): number {
    const model = this.#model;
    if (rival === NOBODY) return this.#turn(ours, rival, model.wall, depth, alpha, beta);
    const head = model.heads[rival] ?? 0;
    const place = this.#hintPlace(ours, head, 1);
    const first = (this.#hints[place] || this.#habits[model.wall + head] || 1) - 1;
    let least = Infinity;
    for (let tried = 0; tried < 4 && least > alpha; tried++) {
      const side = first ^ tried;
      const cell = this.#ahead(rival, side);
      if (!this.#isOpen(cell)) continue;
      const value = this.#turn(ours, rival, cell, depth, alpha, Math.min(beta, least));
      if (this.#effort <= 0) return 0;
      if (value >= least) continue;
      least = value;
      if (value >= beta) continue;
      this.#hints[place] = side + 1;
      this.#habits[model.wall + head] = side + 1;
    }
    return least === Infinity ? this.#turn(ours, rival, model.wall, depth, alpha, beta) : least;
  }

  #turn(ours: number, rival: number, theirs: number, depth: number, alpha: number, beta: number): number {
    const model = this.#model;
    for (let seat = 0; seat < model.seats; seat++)
      model.targets[seat] = seat === this.seat ? ours : seat === rival ? theirs : this.#guess(seat, ours);
    this.#effort -= MOVE_EFFORT * model.seats;
    const meals = rival === NOBODY ? 0 : (model.food[ours] ?? 0) - (model.food[theirs] ?? 0);
    const haste = WORTH.haste * depth * meals;
    this.#haste += haste;
    model.play();
    const value = this.#ourMove(depth - 1, alpha, beta);
    model.takeBack();
    this.#haste -= haste;
    return value;
  }

  /** Any other snake gets one move: at our head if we would lose by it, and else to where it has the most ways on. */
  #guess(seat: number, ours: number): number {
    const { lengths, neighbours, food, wall } = this.#model;
    let target = wall;
    let most = -1;
    for (let side = 0; side < 4 && lengths[seat] !== 0; side++) {
      const cell = this.#ahead(seat, side);
      if (!this.#isOpen(cell)) continue;
      if (cell === ours && (lengths[seat] ?? 0) >= (lengths[this.seat] ?? 0)) return cell;
      let ways = food[cell] ?? 0;
      for (let next = 4 * cell; next < 4 * cell + 4; next++) ways += Number(this.#isOpen(neighbours[next] ?? 0));
      if (cell === ours) ways = 0;
      if (ways <= most) continue;
      target = cell;
      most = ways;
    }
    return target;
  }
}

export function searchMove(ground: Ground, position: Position, seat: number): Heading {
  return new Search(new Model(ground, position), seat).choose();
}
