import { memo } from "../../../base/memo.ts";
import { formatClock } from "../../../base/numbers.ts";
import { pad, truncate } from "../../../base/text.ts";
import { FOOD, WALL } from "../field.ts";
import { HEIGHT, rankingOf, type State, TICK, WIDTH } from "./rules.ts";

/** What a pixel shows. From `SOLID` on it is a seat's snake, and from `SOFT` on one that is still protected. */
export const [EMPTY, BRICK, FRUIT, SOLID, SOFT] = [0, 1, 2, 3, 11];
export const SIDE_WIDTH = 18;

export interface Standing {
  readonly seat: number;
  readonly text: string;
}

function pixelAt({ cells, owners, seats }: State, cell: number): number {
  const owner = owners[cell] ?? 0;
  if (owner > 0) return SOLID + owner - 1;
  const soft = seats.findIndex(({ snake }) => snake?.solid === false && snake.body.includes(cell));
  if (soft >= 0) return SOFT + soft;
  const flags = cells[cell] ?? 0;
  return flags & WALL ? BRICK : flags & FOOD ? FRUIT : EMPTY;
}

/** A round drawn once for all who look at it, without colours, which differ from one viewer to the next. */
export class Picture {
  readonly pixels = new Uint8Array(WIDTH * HEIGHT);
  /** Rises with each change. */
  version = 0;
  /** The cells of the terminal that differ from the version before, in an order that needs few changes of colour. */
  readonly changed: number[] = [];
  /** A line is the same object for as long as it says the same. */
  standings: readonly Standing[] = [];
  clock = "";
  #steps = -1;
  #changes = 0;
  readonly #listed: { name: string; score: number }[] = [];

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
    const { seats } = state;
    const keys: number[] = [];
    for (const cell of touched) {
      const pixel = pixelAt(state, cell);
      if (pixel === pixels[cell]) continue;
      pixels[cell] = pixel;
      keys.push(Math.floor(cell / (2 * WIDTH)) * WIDTH + (cell % WIDTH));
    }
    const colorOf = (key: number): number => {
      const top = key + WIDTH * Math.floor(key / WIDTH);
      return (pixels[top] || pixels[top + WIDTH]) ?? 0;
    };
    this.changed.length = 0;
    for (const key of keys.sort((a, b) => colorOf(a) - colorOf(b) || a - b)) this.changed.push(key);
    this.version++;
    if (state.steps % 10 === 0 || this.clock === "")
      this.clock = formatClock((state.lastStep - state.steps) * TICK + 999);
    // The ranking is brought up to date twice a second, which is as fast as it can be read.
    const due = state.steps % 5 === 0 || seats.some(({ name }, seat) => name !== this.#listed[seat]?.name);
    if (
      due &&
      seats.some(({ name, score }, seat) => name !== this.#listed[seat]?.name || score !== this.#listed[seat]?.score)
    )
      this.#rank();
  }

  #rank(): void {
    const { seats } = this.state;
    this.standings = rankingOf(this.state).map((seat, place) => {
      const { name = "", score = 0 } = seats[seat] ?? {};
      const old = this.standings[place];
      if (old?.seat === seat && this.#listed[seat]?.name === name && this.#listed[seat]?.score === score) return old;
      return {
        seat,
        text: `${pad(truncate(name.replace(" (guest)", " (g)"), SIDE_WIDTH - 5), SIDE_WIDTH - 5)}${String(score).padStart(4)}`,
      };
    });
    this.#listed.splice(0, Infinity, ...seats.map(({ name, score }) => ({ name, score })));
  }
}

/** The one picture that all viewers of a round share. */
export const pictureOf = memo((state: State) => new Picture(state));
