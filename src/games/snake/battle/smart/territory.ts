import type { Model } from "./model.ts";

/** The distance to what cannot be reached. */
const FAR = 999;

/** Gives each cell to the snake that can be there first, counting on tails to move away: a Voronoi partition. */
export class Territory {
  /** For each snake: its cells, the food on them, and the turns to the nearest of that. */
  readonly room: Int32Array;
  readonly meals: Int32Array;
  readonly nearestMeal: Int32Array;
  /** For each snake, the turns until a body beside its cells makes way. Zero if it can follow one already. */
  readonly wayOut: Int32Array;
  /** For each snake, how many of its cells are now under a body. */
  readonly trail: Int32Array;
  readonly #taken: Uint8Array;
  /** Each entry is a cell times eight, plus the seat that reached it. */
  readonly #queue: Int32Array;

  /** Of two that come together the longer gets the cell, and `seat` yields to its equals. */
  constructor(
    readonly model: Model,
    readonly seat: number,
  ) {
    this.room = new Int32Array(model.seats);
    this.meals = new Int32Array(model.seats);
    this.nearestMeal = new Int32Array(model.seats);
    this.wayOut = new Int32Array(model.seats);
    this.trail = new Int32Array(model.seats);
    this.#taken = new Uint8Array(model.wall + 1);
    this.#queue = new Int32Array(model.wall + model.seats);
  }

  /** Returns the number of cells that it visited. */
  survey(): number {
    const { model, room, meals, nearestMeal, wayOut, trail } = this;
    const { neighbours, food } = model;
    const queue = this.#queue;
    const taken = this.#taken.fill(0);
    taken[model.wall] = 1;
    let end = this.#queueHeads();
    for (let next = 0, time = 1; next < end; time++) {
      for (const last = end; next < last; next++) {
        const entry = queue[next] ?? 0;
        const owner = entry & 7;
        const first = (entry >> 3) << 2;
        const before = end;
        for (let side = first; side < first + 4; side++) {
          const cell = neighbours[side] ?? 0;
          if (taken[cell] === 1) continue;
          const wait = model.freeIn(cell);
          if (wait > time) {
            if (wait < (wayOut[owner] ?? 0)) wayOut[owner] = wait;
            continue;
          }
          taken[cell] = 1;
          queue[end++] = (cell << 3) | owner;
          if (wait > 0) {
            wayOut[owner] = 0;
            trail[owner] = (trail[owner] ?? 0) + 1;
          } else if (food[cell] === 1) {
            meals[owner] = (meals[owner] ?? 0) + 1;
            if (time < (nearestMeal[owner] ?? 0)) nearestMeal[owner] = time;
          }
        }
        room[owner] = (room[owner] ?? 0) + end - before;
      }
    }
    return end;
  }

  #rank(seat: number): number {
    return 2 * (this.model.lengths[seat] ?? 0) - Number(seat === this.seat);
  }

  /** Clears the counts, and queues the living snakes by rank. */
  #queueHeads(): number {
    const { seats, heads, lengths } = this.model;
    const queue = this.#queue;
    let end = 0;
    for (let seat = 0; seat < seats; seat++) {
      this.room[seat] = 0;
      this.meals[seat] = 0;
      this.trail[seat] = 0;
      this.nearestMeal[seat] = FAR;
      this.wayOut[seat] = FAR;
      if (lengths[seat] === 0) continue;
      let place = end++;
      for (; place > 0 && this.#rank((queue[place - 1] ?? 0) & 7) < this.#rank(seat); place--)
        queue[place] = queue[place - 1] ?? 0;
      queue[place] = ((heads[seat] ?? 0) << 3) | seat;
    }
    return end;
  }
}
