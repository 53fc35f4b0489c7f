// The rules of turn.ts in a form that plays a turn and takes it back without allocating. Battles have no hazards, so nor has this.
import { HEADINGS, type Heading } from "../../field.ts";
import { cellAhead, FULL_HEALTH, type Ground, OUTSIDE, type Position } from "../turn.ts";

/** The most turns that can be played before any is taken back. */
export const MAX_TURNS = 40;
/** More turns than any snake is long. */
const FOREVER = 10_000;
/** For each snake and turn: its head, length and health, and the entry, holder and food of the cell that it goes to. */
const RECORD = 6;

/**
 * Bodies are not kept. A cell knows who last entered it and when, and is free once that snake has gone on by its
 * length. So tails move, and the dead vanish, at no cost.
 */
export class Model {
  readonly seats: number;
  /** The number of cells. It is also one more cell, never free, which stands for all that is off the board. */
  readonly wall: number;
  /** Four for each cell, in the order of `HEADINGS`. */
  readonly neighbours: Int16Array;
  readonly food: Uint8Array;
  readonly heads: Int32Array;
  /** Zero for a snake that is out. Constrictors are all equally long, and their tails never move. */
  readonly lengths: Int32Array;
  readonly healths: Int32Array;
  /** Where each snake goes on the next `play`. One that is out goes to the wall. */
  readonly targets: Int32Array;
  readonly hunger: number;
  turn = 0;
  readonly #enteredAt: Int32Array;
  readonly #holders: Uint8Array;
  readonly #history: Int32Array;

  constructor(
    readonly ground: Ground,
    { snakes, food }: Position,
  ) {
    const constrictor = ground.ruleset === "constrictor";
    this.seats = snakes.length;
    this.wall = ground.width * ground.height;
    this.hunger = constrictor ? 0 : 1;
    this.neighbours = new Int16Array(4 * this.wall);
    for (let index = 0; index < this.neighbours.length; index++) {
      const cell = cellAhead(ground, index >> 2, HEADINGS[index & 3] as Heading);
      this.neighbours[index] = cell === OUTSIDE ? this.wall : cell;
    }
    this.food = new Uint8Array(this.wall + 1);
    for (const cell of food) this.food[cell] = 1;
    this.heads = Int32Array.from(snakes, ({ body }) => body[0] ?? 0);
    this.lengths = Int32Array.from(snakes, ({ body, out }) => (out ? 0 : constrictor ? FOREVER : body.length));
    this.healths = Int32Array.from(snakes, ({ health }) => health);
    this.targets = new Int32Array(this.seats);
    this.#history = new Int32Array(MAX_TURNS * this.seats * RECORD);
    this.#holders = new Uint8Array(this.wall + 1);
    this.#enteredAt = new Int32Array(this.wall + 1).fill(-2 * FOREVER).fill(FOREVER, this.wall);
    for (const [seat, { body, out }] of snakes.entries()) {
      for (let piece = out ? -1 : body.length - 1; piece >= 0; piece--) {
        this.#enteredAt[body[piece] ?? 0] = -piece;
        this.#holders[body[piece] ?? 0] = seat;
      }
    }
  }

  /** In how many turns a head may enter the cell, if nobody eats. */
  freeIn(cell: number): number {
    return (this.#enteredAt[cell] ?? 0) + (this.lengths[this.#holders[cell] ?? 0] ?? 0) - this.turn;
  }

  play(): void {
    const { seats, targets, lengths, healths, food } = this;
    const history = this.#history;
    for (let seat = 0, at = this.turn * seats * RECORD; seat < seats; seat++, at += RECORD) {
      const cell = targets[seat] ?? 0;
      history[at] = this.heads[seat] ?? 0;
      history[at + 1] = lengths[seat] ?? 0;
      history[at + 2] = healths[seat] ?? 0;
      history[at + 3] = this.#enteredAt[cell] ?? 0;
      history[at + 4] = this.#holders[cell] ?? 0;
      history[at + 5] = food[cell] ?? 0;
      this.heads[seat] = cell;
      healths[seat] = food[cell] ? FULL_HEALTH : (healths[seat] ?? 0) - this.hunger;
      if (healths[seat] === 0 || cell === this.wall) lengths[seat] = 0;
    }
    let crashed = 0;
    for (let seat = 0; seat < seats; seat++) if (this.#crashes(seat)) crashed |= 1 << seat;
    this.turn++;
    for (let seat = 0; seat < seats; seat++) {
      if (lengths[seat] === 0) continue;
      const cell = targets[seat] ?? 0;
      if (crashed & (1 << seat)) lengths[seat] = 0;
      else {
        lengths[seat] = (lengths[seat] ?? 0) + (food[cell] ?? 0);
        this.#enteredAt[cell] = this.turn;
        this.#holders[cell] = seat;
      }
    }
    for (let seat = 0; seat < seats; seat++) food[targets[seat] ?? 0] = 0;
  }

  takeBack(): void {
    const history = this.#history;
    this.turn--;
    for (let seat = 0, at = this.turn * this.seats * RECORD; seat < this.seats; seat++, at += RECORD) {
      const cell = this.heads[seat] ?? 0;
      this.heads[seat] = history[at] ?? 0;
      this.lengths[seat] = history[at + 1] ?? 0;
      this.healths[seat] = history[at + 2] ?? 0;
      this.#enteredAt[cell] = history[at + 3] ?? 0;
      this.#holders[cell] = history[at + 4] ?? 0;
      this.food[cell] = history[at + 5] ?? 0;
    }
  }

  #crashes(seat: number): boolean {
    const { targets, lengths } = this;
    for (let other = 0; other < this.seats; other++)
      if (other !== seat && targets[other] === targets[seat] && (lengths[other] ?? 0) >= (lengths[seat] ?? 0))
        return true;
    return this.freeIn(targets[seat] ?? 0) > 1;
  }
}

/** In moves, on an empty board. */
export function distance({ width, height, ruleset }: Ground, one: number, other: number): number {
  const across = Math.abs((one % width) - (other % width));
  const along = Math.abs(Math.floor(one / width) - Math.floor(other / width));
  return ruleset === "wrapped" ? Math.min(across, width - across) + Math.min(along, height - along) : across + along;
}
