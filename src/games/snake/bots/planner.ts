import type { Lanes } from "./lanes.ts";

/** The next food's mean distance counts double, because a bad shape lasts for several foods. */
const OUTLOOK_WEIGHT = 2;
/** A change that costs about this many steps more is still taken at first, to get out of a rut. */
const HEAT = 0.8;
/** The share of changes that look for a new way to the food, instead of a detour from the old. */
const REROUTING = 0.15;
/** A short snake has little to get wrong, and its first plans run before the engine has compiled this code. */
const EFFORT_PER_CELL = 4000;
const LONGEST_DETOUR = 40;
const LONG_AGO = -(2 ** 30);

/**
 * Finds a way along the lanes to the food that is short and leaves the board in a good state. It starts from the
 * shortest, and anneals that by random detours. A way costs its length, plus the weighted mean distance from its end to each
 * cell that the next food could be in, which keeps the free space in one piece. Times count steps from now.
 */
export class Planner {
  /** When the head was last in each cell. A cell is free `length` steps later. */
  readonly #entered: Int32Array;
  /** The same, without the way that is being tried. */
  readonly #base: Int32Array;
  readonly #seen: Int32Array;
  readonly #queue: Int32Array;
  readonly #parent: Int32Array;
  /** Where each cell is in the present way, or 0. */
  readonly #place: Int32Array;
  #way: Int32Array;
  #trial: Int32Array;
  #search = 0;
  #work = 0;
  #length = 0;
  #food = 0;

  constructor(
    readonly lanes: Lanes,
    /** How many cells are not wall. */
    readonly area: number,
    /** How many cells it may visit for one plan. */
    readonly effort: number,
    readonly random: () => number,
  ) {
    const cells = (): Int32Array => new Int32Array(lanes.length / 2);
    this.#entered = cells();
    this.#base = cells();
    this.#seen = cells();
    this.#queue = cells();
    this.#parent = cells();
    this.#place = cells();
    this.#way = new Int32Array(2 * lanes.length);
    this.#trial = new Int32Array(2 * lanes.length);
  }

  /** The cells after the head, up to the food; none if there is no way. */
  plan(body: readonly number[], food: number, growth: number): number[] {
    this.#base.fill(LONG_AGO);
    for (const [offset, cell] of body.entries()) this.#base[cell] = -offset;
    this.#entered.set(this.#base);
    this.#place.fill(0);
    this.#length = body.length;
    this.#food = food;
    this.#work = 0;
    this.#trial[0] = this.#way[0] = body[0] ?? 0;
    let steps = 0;
    let cost = Infinity;
    let best: number[] = [];
    let least = Infinity;
    for (let tried = this.#finish(0); ; tried = this.#vary(steps)) {
      const limit = cost - HEAT * (1 - this.#work / this.effort) * Math.log(1 - this.random());
      const reached = this.#trial[tried] === food;
      const trialCost = reached && tried < limit ? tried + this.#outlook(tried, growth, limit - tried) : Infinity;
      for (let step = 1; step <= tried; step++)
        this.#entered[this.#trial[step] ?? 0] = this.#base[this.#trial[step] ?? 0] ?? 0;
      if (trialCost < limit || (steps === 0 && reached)) {
        for (let step = 1; step <= steps; step++) this.#place[this.#way[step] ?? 0] = 0;
        const old = this.#way;
        this.#way = this.#trial;
        this.#trial = old;
        steps = tried;
        cost = trialCost;
        for (let step = 1; step <= steps; step++) this.#place[this.#way[step] ?? 0] = step;
        if (cost < least) {
          best = Array.from(this.#way.subarray(1, steps + 1));
          least = cost;
        }
      }
      this.#work += tried + 20;
      if (steps === 0 || this.#work >= Math.min(this.effort, 10 * steps * this.area, EFFORT_PER_CELL * body.length))
        return best;
    }
  }

  /** For when there is no plan, which takes a board without a round trip. */
  anyWayOn([head = 0, ...rest]: readonly number[]): number | undefined {
    return [this.lanes[2 * head], this.lanes[2 * head + 1]].find(
      (cell) => cell !== undefined && !rest.slice(0, -1).includes(cell),
    );
  }

  #isFree(cell: number, time: number): boolean {
    return (this.#entered[cell] ?? 0) + this.#length <= time;
  }

  #enter(cell: number, time: number): void {
    this.#trial[time] = cell;
    this.#entered[cell] = time;
  }

  /** Makes a trial that leaves the present way at a random step, and returns its length. */
  #vary(steps: number): number {
    const { lanes } = this;
    const way = this.#way;
    const fork = Math.floor(this.random() * steps);
    for (let step = 1; step <= fork; step++) this.#enter(way[step] ?? 0, step);
    let cell = way[fork] ?? 0;
    const kind = lanes[2 * cell] === way[fork + 1] ? 1 : 0;
    const other = lanes[2 * cell + kind] ?? 0;
    if (other === way[fork + 1] || !this.#isFree(other, fork + 1)) return fork;
    cell = other;
    this.#enter(cell, fork + 1);
    const rerouting = this.random() < REROUTING;
    const end = rerouting ? fork + 1 + 12 * this.random() ** 2 : Math.min(steps + LONGEST_DETOUR, this.area);
    let time = fork + 1;
    // It wanders until it meets the old way again, and then follows that.
    for (; cell !== this.#food && time < end; this.#enter(cell, ++time)) {
      const place = rerouting ? 0 : (this.#place[cell] ?? 0);
      const onWay = place > fork && lanes[2 * cell + 1] === way[place + 1] ? 1 : 0;
      const wanted = place > fork ? onWay : Number(this.random() < 0.5);
      const next = lanes[2 * cell + wanted] ?? 0;
      cell = this.#isFree(next, time + 1) ? next : (lanes[2 * cell + 1 - wanted] ?? 0);
      if (!this.#isFree(cell, time + 1)) return time;
    }
    return rerouting && cell !== this.#food ? this.#finish(time) : time;
  }

  /** Completes the trial by a shortest way, through cells that will be free by then. Returns its length. */
  #finish(from: number): number {
    const { lanes } = this;
    const seen = this.#seen;
    const queue = this.#queue;
    const parent = this.#parent;
    const search = ++this.#search;
    const start = this.#trial[from] ?? 0;
    const bias = Math.floor(this.random() * 2 ** 30);
    let count = 1;
    let time = from;
    queue[0] = start;
    seen[start] = search;
    for (let index = 0; index < count && seen[this.#food] !== search; ) {
      time++;
      for (const end = count; index < end; index++) {
        const cell = queue[index] ?? 0;
        for (let choice = 0; choice < 2; choice++) {
          const next = lanes[2 * cell + (choice ^ ((bias >> (time % 30)) & 1))] ?? 0;
          if (seen[next] === search || !this.#isFree(next, time)) continue;
          seen[next] = search;
          parent[next] = cell;
          queue[count++] = next;
        }
      }
    }
    this.#work += count;
    if (seen[this.#food] !== search) return from;
    for (let step = time, cell = this.#food; step > from; step--, cell = parent[cell] ?? 0) this.#enter(cell, step);
    return time;
  }

  /** What the next food would cost on average, after the trial. Gives up with Infinity beyond the limit. */
  #outlook(arrival: number, growth: number, limit: number): number {
    const { lanes } = this;
    const entered = this.#entered;
    const seen = this.#seen;
    const queue = this.#queue;
    const search = ++this.#search;
    const gone = arrival - this.#length - growth;
    const free = this.area - this.#length - growth;
    let count = 1;
    let missing = free;
    let sum = 0;
    queue[0] = this.#food;
    seen[this.#food] = search;
    for (let index = 0, distance = 1; missing > 0; distance++) {
      sum += (missing * OUTLOOK_WEIGHT) / free;
      if (index === count || sum >= limit) break;
      for (const end = count; index < end; index++) {
        const cell = 2 * (queue[index] ?? 0);
        for (let choice = 0; choice < 2; choice++) {
          const next = lanes[cell + choice] ?? 0;
          const time = entered[next] ?? 0;
          if (seen[next] === search || time > gone + distance) continue;
          seen[next] = search;
          queue[count++] = next;
          if (time <= gone) missing--;
        }
      }
    }
    this.#work += count;
    return missing > 0 ? Infinity : sum;
  }
}
