import { clamp } from "../base/numbers.ts";
import type { Size } from "../terminal/grid.ts";
import { arrowOf, type Input, keyName, type Point, STEPS } from "../terminal/input.ts";

const LEAP = 10;

/** A cursor on a large sheet, and the part of the sheet that is shown, which moves no more than it takes to keep it in sight. */
export class Camera {
  cursor: Point = { x: 0, y: 0 };
  #corner: Point = { x: 0, y: 0 };

  constructor(
    readonly sheet: () => Size,
    readonly window: () => Size,
  ) {}

  get corner(): Point {
    const sheet = this.sheet();
    const window = this.window();
    const along = (axis: "x" | "y", side: "width" | "height"): number =>
      clamp(
        clamp(this.#corner[axis], this.cursor[axis] - window[side] + 1, this.cursor[axis]),
        0,
        Math.max(0, sheet[side] - window[side]),
      );
    return { x: along("x", "width"), y: along("y", "height") };
  }

  moveTo({ x, y }: Point): void {
    const { width, height } = this.sheet();
    this.cursor = { x: clamp(x, 0, width - 1), y: clamp(y, 0, height - 1) };
    this.#corner = this.corner;
  }

  centreOn(point: Point): void {
    const { width, height } = this.window();
    this.#corner = { x: point.x - (width >> 1), y: point.y - (height >> 1) };
    this.moveTo(point);
  }

  /** Obeys arrows (ten cells with Shift), Home, End, the page keys and the wheel, and returns whether it was one of those. */
  steer(input: Input, direction = arrowOf(input)): boolean {
    const key = keyName(input);
    const { x, y } = this.cursor;
    const page = this.window().height;
    const wheel = input.type === "mouse" ? { "wheel-up": -3, "wheel-down": 3 }[input.action as string] : undefined;
    const scroll = wheel ?? { pageup: -page, pagedown: page }[key];
    const leap = /^(shift|ctrl)\+/.test(key) ? arrowOf({ type: "key", name: key.replace(/.*\+/, "") }) : undefined;
    const step = direction ?? leap;
    if (step) this.moveTo({ x: x + STEPS[step].x * (leap ? LEAP : 1), y: y + STEPS[step].y * (leap ? LEAP : 1) });
    else if (key === "home" || key === "end") this.moveTo({ x: key === "home" ? 0 : Infinity, y });
    else if (scroll === undefined) return false;
    else {
      this.#corner = { x: this.#corner.x, y: this.#corner.y + scroll };
      this.moveTo({ x, y: y + scroll });
    }
    return true;
  }
}
