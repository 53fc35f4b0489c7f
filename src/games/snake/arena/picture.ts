import { memo } from "../../../base/memo.ts";
import { formatClock } from "../../../base/numbers.ts";
import { FOOD, WALL } from "../field.ts";
import { BRICK, EMPTY, FRUIT, isHead, isNeck, isSnake, isSoft, seatOf, snakePixel, WRECK } from "./pixel.ts";
import { type Crash, HEIGHT, rankingOf, type State, TICK, WIDTH } from "./rules.ts";

/** In steps: how long the place of a crash is marked. */
const WRECK_TIME = 8;

export interface Standing {
  readonly seat: number;
  readonly name: string;
  readonly score: number;
}

function pixelAt({ cells, owners, seats, crashes, steps }: State, cell: number): number {
  const owner = owners[cell] ?? 0;
  const seat =
    owner > 0 ? owner - 1 : seats.findIndex(({ snake }) => snake?.solid === false && snake.body.includes(cell));
  const snake = seats[seat]?.snake;
  if (snake) {
    const { body, heading, solid } = snake;
    const neck = cell === body.at(1) && shareBlock(cell, body.head);
    return snakePixel(seat, !solid, cell === body.head ? heading : neck ? "neck" : "body");
  }
  const flags = cells[cell] ?? 0;
  if (flags & (WALL | FOOD)) return flags & WALL ? BRICK : FRUIT;
  return crashes.some((crash) => crash.cell === cell && steps < crash.step + WRECK_TIME) ? WRECK : EMPTY;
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

/** A round drawn once for all who look at it, without colours, which differ from one viewer to the next. */
export class Picture {
  readonly pixels = new Uint8Array(WIDTH * HEIGHT);
  /** Rises with each change. */
  version = 0;
  /**
   * What differs from the version before, as cells of the terminal at two pixels each. They are in an order that needs few
   * changes of colour and short moves of the cursor.
   */
  changed: readonly number[] = [];
  /** A line is the same object for as long as it says the same. */
  standings: readonly Standing[] = [];
  /** The latest crashes, newest first, with a meeting head on only once. The array is replaced when it changes. */
  news: readonly Crash[] = [];
  clock = "";
  #steps = -1;
  #changes = 0;
  /** Heads, necks, trails and wrecks, which change without the rules saying so. */
  #passing: number[] = [];
  readonly #tails: (number | undefined)[] = [];
  #lastCrash: Crash | undefined;
  #names: readonly string[] = [];

  constructor(readonly state: State) {
    this.#refresh([...this.pixels.keys()]);
  }

  /** After each step, and each change of seats. It does nothing if there has been neither. */
  update(): void {
    const { steps, changed } = this.state;
    if (steps === this.#steps && changed.length === this.#changes) return;
    this.#steps = steps;
    this.#changes = changed.length;
    this.#refresh(this.state.changed);
  }

  #refresh(touched: readonly number[]): void {
    const { state, pixels } = this;
    const { seats, crashes, steps } = state;
    const before = this.#passing;
    this.#passing = [];
    for (const { snake } of seats) if (snake) this.#passing.push(snake.body.head, snake.body.at(1));
    for (const { cell, step } of crashes) if (steps < step + WRECK_TIME) this.#passing.push(cell);
    const trails = this.#followTails();
    this.#passing.push(...trails);
    const keys = new Set<number>();
    for (const cell of [...touched, ...before, ...this.#passing]) {
      const old = pixels[cell] ?? EMPTY;
      const pixel =
        pixelAt(state, cell) || (trails.includes(cell) ? snakePixel(seatOf(old), isSoft(old), "trail") : EMPTY);
      if (pixel === old) continue;
      pixels[cell] = pixel;
      keys.add(keyOf(cell));
    }
    const ranked = Array.from(keys, (key) => {
      const top = key + WIDTH * Math.floor(key / WIDTH);
      return rankOf(pixels[top] ?? EMPTY, pixels[top + WIDTH] ?? EMPTY) * pixels.length + key;
    });
    this.changed = ranked.sort((a, b) => a - b).map((rank) => rank % pixels.length);
    this.version++;
    if (steps % 10 === 0 || this.clock === "") this.clock = formatClock((state.lastStep - steps) * TICK + 999);
    if (crashes.at(-1) !== this.#lastCrash) {
      this.#lastCrash = crashes.at(-1);
      this.news = crashes.filter(({ headOn, seat, other }) => !headOn || seat < (other?.seat ?? 0)).reverse();
    }
    // The ranking is brought up to date twice a second, which is as fast as it can be read.
    if (steps % 5 === 0 || seats.some(({ name }, seat) => name !== this.#names[seat])) this.#rank();
  }

  /** The cells that tails have just left for another of the same block. */
  #followTails(): number[] {
    const trails: number[] = [];
    for (const [seat, { snake }] of this.state.seats.entries()) {
      const old = this.#tails[seat];
      const tail = snake?.body.tail;
      if (
        old !== undefined &&
        tail !== undefined &&
        old !== tail &&
        shareBlock(old, tail) &&
        isSnake(this.pixels[old] ?? EMPTY)
      )
        trails.push(old);
      this.#tails[seat] = tail;
    }
    return trails;
  }

  #rank(): void {
    const { seats } = this.state;
    const standings = rankingOf(this.state).map((seat, place) => {
      const { name = "", score = 0 } = seats[seat] ?? {};
      const old = this.standings[place];
      return old?.seat === seat && old.name === name && old.score === score ? old : { seat, name, score };
    });
    if (standings.length !== this.standings.length || standings.some((line, place) => line !== this.standings[place]))
      this.standings = standings;
    this.#names = seats.map(({ name }) => name);
  }
}

/** The one picture that all viewers of a round share. */
export const pictureOf = memo((state: State) => new Picture(state));
