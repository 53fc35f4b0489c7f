import { memo } from "../../../base/memo.ts";
import { formatClock } from "../../../base/numbers.ts";
import type { Match } from "../../../runtime/match.ts";
import { FOOD, WALL } from "../field.ts";
import { BRICK, EMPTY, FRUIT, isHead, isNeck, isSnake, isSoft, seatOf, snakePixel, WRECK } from "./pixel.ts";
import { type Crash, HEIGHT, rankingOf, type State, TICK, WIDTH } from "./rules.ts";

/** In steps: how long the place of a crash is marked. */
const WRECK_TIME = 8;
const CELLS = WIDTH * HEIGHT;

export interface SeatScore {
  readonly seat: number;
  readonly name: string;
  readonly score: number;
}

/** A crash with the names of its seats. */
export interface NamedCrash extends Omit<Crash, "other"> {
  readonly name: string;
  readonly other?: { readonly name: string; readonly seat: number };
}

/** The words beside the board. Each part is the same object for as long as it says the same, and so is each standing. */
export interface Figures {
  readonly standings: readonly SeatScore[];
  /** The latest crashes, newest first, with a meeting head on only once. */
  readonly feed: readonly NamedCrash[];
  readonly clock: string;
}

function softSeatAt(seats: State["seats"], cell: number): number {
  for (let seat = 0; seat < seats.length; seat++) {
    const snake = seats[seat]?.snake;
    if (snake && !snake.solid && snake.body.includes(cell)) return seat;
  }
  return -1;
}

function pixelAt({ cells, owners, seats }: State, wrecks: readonly number[], cell: number): number {
  const owner = owners[cell] ?? 0;
  const seat = owner > 0 ? owner - 1 : softSeatAt(seats, cell);
  const snake = seat < 0 ? undefined : seats[seat]?.snake;
  if (snake) {
    const { body, heading, solid } = snake;
    const neck = cell === body.at(1) && shareBlock(cell, body.head);
    return snakePixel(seat, !solid, cell === body.head ? heading : neck ? "neck" : "body");
  }
  const flags = cells[cell] ?? 0;
  if (flags & (WALL | FOOD)) return flags & WALL ? BRICK : FRUIT;
  return wrecks.includes(cell) ? WRECK : EMPTY;
}

function wrecksOf({ crashes, steps }: State): number[] {
  const cells: number[] = [];
  for (let index = crashes.length - 1; index >= 0; index--) {
    const crash = crashes[index];
    if (!crash || steps >= crash.step + WRECK_TIME) break;
    cells.push(crash.cell);
  }
  return cells;
}

/** The cell of the terminal that has this cell of the field as one of its halves. */
function keyOf(cell: number): number {
  return Math.floor(cell / (2 * WIDTH)) * WIDTH + (cell % WIDTH);
}

function shareBlock(one: number, other: number): boolean {
  return keyOf(one) >> 1 === keyOf(other) >> 1;
}

/** Cells of one colour go out together, and a head next to the body behind it. */
function rankOf(top: number, bottom: number): number {
  const pixel = Math.max(top, bottom);
  if (!isSnake(pixel)) return pixel;
  const seat = seatOf(pixel);
  const tip = isHead(pixel) || isNeck(pixel);
  if (isSoft(pixel) && !tip) return WRECK + 1;
  // Every second snake's head comes first, so that two heads share a change to white.
  return WRECK + 2 + 2 * seat + Number(tip === (seat % 2 === 0));
}

/** Puts the keys in the order of their ranks. For so few, sorting by insertion takes a fraction of what `sort` does. */
function sortByRank(keys: number[], pixels: Uint8Array): void {
  for (let next = 0; next < keys.length; next++) {
    const key = keys[next] ?? 0;
    const top = key + WIDTH * Math.floor(key / WIDTH);
    const ranked = rankOf(pixels[top] ?? EMPTY, pixels[top + WIDTH] ?? EMPTY) * CELLS + key;
    let place = next;
    for (; place > 0 && (keys[place - 1] ?? 0) > ranked; place--) keys[place] = keys[place - 1] ?? 0;
    keys[place] = ranked;
  }
  for (let index = 0; index < keys.length; index++) keys[index] = (keys[index] ?? 0) % CELLS;
}

/** A round drawn once for all who look at it, without colours, which differ from one viewer to the next. */
export class ArenaPicture {
  readonly pixels = new Uint8Array(CELLS);
  /** Those of the version before. */
  readonly previous = new Uint8Array(CELLS);
  /** Rises with each change. */
  version = 0;
  /**
   * What differs from the version before, as cells of the terminal at two pixels each. They are in an order that needs few
   * changes of colour and short moves of the cursor.
   */
  changed: readonly number[] = [];
  figures: Figures = { standings: [], feed: [], clock: "" };
  #steps: number;
  /** Heads, necks, trails and wrecks, which change without the rules saying so. */
  #passing: number[] = [];
  readonly #tails: number[] = [];
  #lastCrash: Crash | undefined;
  #clockDue = 0;

  constructor(
    readonly state: State,
    public names: readonly string[],
  ) {
    this.#steps = state.steps;
    this.#refresh([...this.pixels.keys()]);
  }

  /** The list of names is a new one whenever a seat changes hands. After that, or after several steps, it looks at every cell. */
  update(names: readonly string[]): void {
    const { steps, changed } = this.state;
    if (steps === this.#steps && names === this.names) return;
    const whole = steps > this.#steps + 1 || names !== this.names;
    if (names !== this.names) this.#lastCrash = undefined;
    this.#steps = steps;
    this.names = names;
    this.#refresh(whole ? [...this.pixels.keys()] : changed);
  }

  #refresh(touched: readonly number[]): void {
    const { state, pixels } = this;
    this.previous.set(pixels);
    const wrecks = wrecksOf(state);
    const trails = this.#followTails();
    const keys: number[] = [];
    const look = (cell: number): void => {
      const old = pixels[cell] ?? EMPTY;
      const pixel =
        pixelAt(state, wrecks, cell) || (trails.includes(cell) ? snakePixel(seatOf(old), isSoft(old), "trail") : EMPTY);
      if (pixel === old) return;
      pixels[cell] = pixel;
      if (!keys.includes(keyOf(cell))) keys.push(keyOf(cell));
    };
    for (const cell of touched) look(cell);
    for (const cell of this.#passing) look(cell);
    const passing: number[] = [];
    for (const { snake } of state.seats) {
      if (!snake) continue;
      const neck = snake.body.at(1);
      passing.push(snake.body.head);
      if (isNeck(pixels[neck] ?? EMPTY)) passing.push(neck);
    }
    for (const cell of wrecks) passing.push(cell);
    for (const cell of trails) passing.push(cell);
    sortByRank(keys, pixels);
    this.#passing = passing;
    this.changed = keys;
    this.version++;
    this.#refreshFigures();
  }

  /** The cells that tails have just left for another of the same block. */
  #followTails(): number[] {
    const { seats } = this.state;
    const trails: number[] = [];
    for (let seat = 0; seat < seats.length; seat++) {
      const old = this.#tails[seat] ?? -1;
      const tail = seats[seat]?.snake?.body.tail ?? -1;
      const moved = old >= 0 && tail >= 0 && old !== tail;
      if (moved && shareBlock(old, tail) && isSnake(this.pixels[old] ?? EMPTY)) trails.push(old);
      this.#tails[seat] = tail;
    }
    return trails;
  }

  #refreshFigures(): void {
    const { seats, crashes, steps, lastStep } = this.state;
    const old = this.figures;
    let { standings, feed, clock } = old;
    if (steps >= this.#clockDue) {
      clock = formatClock((lastStep - steps) * TICK + 999);
      this.#clockDue = steps + 10 - (steps % 10);
    }
    if (crashes.at(-1) !== this.#lastCrash) {
      this.#lastCrash = crashes.at(-1);
      feed = crashes
        .filter(({ headOn, seat, other }) => !headOn || seat < (other ?? 0))
        .map(({ other, ...crash }) => ({
          ...crash,
          ...this.#who(crash.seat),
          other: other === undefined ? other : this.#who(other),
        }))
        .reverse();
    }
    // The ranking is brought up to date twice a second, which is as fast as it can be read.
    const renamed =
      standings.length !== seats.filter(({ vacant }) => !vacant).length ||
      standings.some(({ seat, name }) => name !== this.names[seat]);
    if (renamed || (steps % 5 === 0 && standings.some(({ seat, score }) => score !== seats[seat]?.score)))
      standings = this.#rank();
    if (standings !== old.standings || feed !== old.feed || clock !== old.clock)
      this.figures = { standings, feed, clock };
  }

  #who(seat: number): { seat: number; name: string } {
    return { seat, name: this.names[seat] ?? "" };
  }

  #rank(): SeatScore[] {
    return rankingOf(this.state).map((seat, place) => {
      const { name } = this.#who(seat);
      const score = this.state.seats[seat]?.score ?? 0;
      const old = this.figures.standings[place];
      return old?.seat === seat && old.name === name && old.score === score ? old : { seat, name, score };
    });
  }
}

/** The one picture that all viewers of a round share. */
export const pictureOf = memo(({ state, names }: Match<State>) => new ArenaPicture(state, names));
