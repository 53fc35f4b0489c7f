import { tickLateness } from "../../../runtime/wall-clock.ts";
import type { Screens } from "../../../session/screens.ts";
import type { View } from "../../../ui/screen.ts";
import { delayOf, leadFor } from "../../../ui/slow-link.ts";
import { copySnake, neighbour, SNAKE, takeTurn, WALL } from "../field.ts";
import { snakePixel } from "./pixel.ts";
import { arenaRules, HEIGHT, type State, TICK, WIDTH } from "./rules.ts";

/** Pixels by their cell, which one viewer sees in place of the shared picture's. */
type Overlay = ReadonlyMap<number, number>;

export const NO_OVERLAY: Overlay = new Map();

const scratch = new Uint8Array(WIDTH * HEIGHT);

/** The picture's pixels under an overlay. The array is only good until the next call. */
export function overlaid(pixels: Uint8Array, overlay: Overlay): Uint8Array {
  if (overlay === NO_OVERLAY) return pixels;
  scratch.set(pixels);
  for (const [cell, pixel] of overlay) scratch[cell] = pixel;
  return scratch;
}

/**
 * The heads of these seats as they will be so many steps on, for a player on a slow link. It uses only what that player can
 * see, and stops before anything deadly, since a turn may be on its way.
 */
function headsAhead(state: State, seats: readonly number[], steps: number): Overlay {
  if (steps === 0 || arenaRules.result(state)) return NO_OVERLAY;
  const pixels = new Map<number, number>();
  for (const seat of seats) {
    const real = state.seats[seat]?.snake;
    if (!real) continue;
    const snake = copySnake(real);
    for (let step = Math.max(state.steps + 1, snake.starts); step <= state.steps + steps; step++) {
      takeTurn(snake);
      const cell = neighbour(state, snake.body.head, snake.heading);
      if ((state.cells[cell] ?? 0) & (snake.solid ? WALL | SNAKE : WALL)) break;
      for (const behind of [snake.body.head, snake.body.at(1)]) pixels.set(behind, snakePixel(seat, !snake.solid));
      pixels.set(cell, snakePixel(seat, !snake.solid, snake.heading));
      snake.body.addHead(cell);
    }
  }
  return pixels;
}

/** A tick that is this many milliseconds late shows a server that is full. */
const LATE = 20;
let fullUntil = 0;
tickLateness.add((lateness) => {
  if (lateness > LATE) fullUntil = performance.now() + 10 * TICK;
});

/** Sends a viewer a frame for each change of the room and, on a slow link, keeps their own heads a round trip ahead. */
export class Ahead {
  overlay = NO_OVERLAY;
  /** The round trip that the hints show. */
  delay = 0;
  #steps = 0;
  #lastStep = 0;
  #timer: NodeJS.Timeout | undefined;

  constructor(
    readonly screens: Screens,
    readonly state: State,
    readonly seats: () => readonly number[],
    readonly view: Pick<View<unknown>, "redraw" | "refresh">,
  ) {}

  changed(): void {
    if (this.seats().length === 0) return void this.view.refresh();
    const delay = delayOf(this.screens);
    if (delay !== this.delay) this.view.redraw();
    this.delay = delay;
    if (this.state.steps !== this.#lastStep) {
      this.#lastStep = this.state.steps;
      const lead = delay > 0 ? leadFor(this.screens) : 0;
      this.#steps = Math.floor(lead / TICK);
      clearTimeout(this.#timer);
      // The head keeps a beat of its own, so that it is ahead by just the round trip. That doubles the frames, and a
      // full server makes every link look slow, so then it does without.
      if (lead % TICK > 0 && performance.now() >= fullUntil)
        this.#timer = setTimeout(() => this.#show(++this.#steps), TICK - (lead % TICK));
    }
    this.#show(this.#steps);
  }

  #show(steps: number): void {
    this.overlay = headsAhead(this.state, this.seats(), steps);
    this.view.refresh();
  }
}
