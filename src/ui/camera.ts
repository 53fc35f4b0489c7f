import { clamp } from "../base/numbers.ts";
import type { Size } from "../terminal/grid.ts";
import { arrowOf, type Input, isClick, keyName, type Mouse, type Point, STEPS, wheelOf } from "../terminal/input.ts";
import type { Pane } from "../terminal/pane.ts";

const LEAP = 10;

/** A cursor on a large sheet, and a viewport that scrolls just enough to keep the cursor visible. */
export class Camera {
  cursor: Point = { x: 0, y: 0 };
  #corner: Point = { x: 0, y: 0 };
  /** The last mouse position during a drag. */
  #held: Point | undefined;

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

  /** Moves the sheet under the window, as a hand would. The cursor is pushed along by the window's edge. */
  pan(across: number, down: number): void {
    const sheet = this.sheet();
    const { width, height } = this.window();
    const x = clamp(this.corner.x - across, 0, Math.max(0, sheet.width - width));
    const y = clamp(this.corner.y - down, 0, Math.max(0, sheet.height - height));
    this.#corner = { x, y };
    this.moveTo({ x: clamp(this.cursor.x, x, x + width - 1), y: clamp(this.cursor.y, y, y + height - 1) });
  }

  /** Pans with a drag that began in `area`, and returns whether the report was part of one. */
  followDrag(mouse: Mouse, area: Pane): boolean {
    const from = this.#held;
    const dragging = from !== undefined && mouse.action === "drag";
    if (dragging) this.pan(mouse.x - from.x, mouse.y - from.y);
    this.#held = dragging || (isClick(mouse) && area.contains(mouse.x, mouse.y)) ? mouse : undefined;
    return dragging;
  }

  /** Obeys arrows (ten cells with Shift), Home, End, the page keys and the wheel, and returns whether it was one of those. */
  steer(input: Input, direction = arrowOf(input)): boolean {
    const key = keyName(input);
    const { x, y } = this.cursor;
    const page = this.window().height;
    const scroll = 3 * wheelOf(input) || { pageup: -page, pagedown: page }[key];
    const stride = /^(shift|ctrl)\+/.test(key) ? LEAP : 1;
    if (direction) this.moveTo({ x: x + STEPS[direction].x * stride, y: y + STEPS[direction].y * stride });
    else if (key === "home" || key === "end") this.moveTo({ x: key === "home" ? 0 : Infinity, y });
    else if (scroll === undefined) return false;
    else {
      this.#corner = { x: this.#corner.x, y: this.#corner.y + scroll };
      this.moveTo({ x, y: y + scroll });
    }
    return true;
  }
}
