import type { Terminal } from "@xterm/xterm";
import { clamp } from "../src/base/numbers.ts";
import type { PageState } from "../src/terminal/web-page.ts";
import type { Links } from "./links.ts";
import { ARROWS } from "./pad.ts";

const SWIPE = 24;
/** The pixels of scrolling that make one step. */
const WHEEL_STEP = 40;
const MOUSE_MODES = [1000, 1002, 1003];
/** The parts of a button's code in a mouse report. */
const NO_BUTTON = 3;
const MOTION = 32;
const WHEEL = 64;

interface Position {
  readonly clientX: number;
  readonly clientY: number;
}

interface Cell {
  readonly x: number;
  readonly y: number;
}

function isSame(one: Cell | undefined, other: Cell): boolean {
  return one?.x === other.x && one.y === other.y;
}

/**
 * Sends mouse and touch input as terminal mouse reports. xterm.js could report the mouse, but then no text could be
 * selected on a screen that takes clicks. Where a screen takes no drags, the mouse selects and a finger swipes.
 */
export class Pointer {
  wanted: PageState["mouse"] = "none";
  #last: Cell | undefined;

  constructor(
    readonly screen: HTMLElement,
    readonly terminal: Terminal,
    readonly links: Links,
    readonly type: (bytes: string) => void,
  ) {
    terminal.parser.registerCsiHandler({ prefix: "?", final: "h" }, (modes) =>
      MOUSE_MODES.some((mode) => modes.includes(mode)),
    );
    this.#followMouse();
    this.#followWheel();
    this.#followFinger();
  }

  #cellAt({ clientX, clientY }: Position): Cell {
    const { cols, rows } = this.terminal;
    const box = (this.screen.querySelector(".xterm-screen") ?? this.screen).getBoundingClientRect();
    return {
      x: clamp(Math.floor(((clientX - box.left) / box.width) * cols), 0, cols - 1),
      y: clamp(Math.floor(((clientY - box.top) / box.height) * rows), 0, rows - 1),
    };
  }

  #report(code: number, cell: Cell, final: "M" | "m" = "M"): void {
    if (this.wanted === "none" || (code & MOTION && isSame(this.#last, cell))) return;
    this.#last = cell;
    this.type(`\x1b[<${code};${cell.x + 1};${cell.y + 1}${final}`);
  }

  #click(cell: Cell): void {
    if (this.links.open(cell.x, cell.y)) return;
    this.#report(0, cell);
    this.#report(0, cell, "m");
  }

  #followMouse(): void {
    let held: number | undefined;
    let pressed: Cell | undefined;
    const press = (event: MouseEvent): void => {
      const drags = this.wanted === "drags" && !event.shiftKey;
      // A second click is another move, and selects no word.
      if (drags || (this.wanted === "clicks" && event.detail > 1)) {
        event.stopPropagation();
        event.preventDefault();
        this.terminal.clearSelection();
        this.terminal.focus();
      }
      held = drags ? event.button : undefined;
      pressed = event.button === 0 && !drags ? this.#cellAt(event) : undefined;
      if (drags) this.#report(event.button, this.#cellAt(event));
    };
    this.screen.addEventListener("mousedown", press, { capture: true });
    addEventListener("mousemove", (event) => {
      if (held !== undefined || event.buttons === 0) this.#report(MOTION + (held ?? NO_BUTTON), this.#cellAt(event));
    });
    addEventListener("mouseup", (event) => {
      const cell = this.#cellAt(event);
      if (held !== undefined) this.#report(held, cell, "m");
      else if (isSame(pressed, cell) && !this.terminal.hasSelection()) this.#click(cell);
      held = undefined;
      pressed = undefined;
    });
    this.screen.addEventListener("contextmenu", (event) => held === undefined || event.preventDefault());
  }

  #followWheel(): void {
    let distance = 0;
    this.terminal.attachCustomWheelEventHandler((event) => {
      if (event.ctrlKey) return false;
      if (this.wanted === "none") return true;
      distance += event.deltaMode === event.DOM_DELTA_PIXEL ? event.deltaY : event.deltaY * WHEEL_STEP;
      if (Math.abs(distance) < WHEEL_STEP) return false;
      this.#report(WHEEL + Number(distance > 0), this.#cellAt(event));
      distance = 0;
      return false;
    });
  }

  #followFinger(): void {
    let finger: { readonly id: number; readonly drags: boolean; from: Position; swiped?: string } | undefined;
    const on = (
      name: "touchstart" | "touchmove" | "touchend" | "touchcancel",
      handle: (touch: Touch) => void,
    ): void => {
      const listener = (event: TouchEvent): void => {
        // Otherwise xterm.js would take the focus, and the phone's keyboard would cover the game.
        if (event.cancelable) event.preventDefault();
        event.stopPropagation();
        for (const touch of event.changedTouches) if (!finger || touch.identifier === finger.id) handle(touch);
      };
      this.screen.addEventListener(name, listener, { capture: true, passive: false });
    };
    on("touchstart", (touch) => {
      finger = {
        id: touch.identifier,
        drags: this.wanted === "drags",
        from: { clientX: touch.clientX, clientY: touch.clientY },
      };
      if (finger.drags) this.#report(0, this.#cellAt(touch));
    });
    on("touchmove", (touch) => {
      if (!finger) return;
      if (finger.drags) return this.#report(MOTION, this.#cellAt(touch));
      const right = touch.clientX - finger.from.clientX;
      const down = touch.clientY - finger.from.clientY;
      if (Math.hypot(right, down) < SWIPE) return;
      const key =
        Math.abs(right) > Math.abs(down) ? ARROWS[right > 0 ? "right" : "left"] : ARROWS[down > 0 ? "down" : "up"];
      if (key !== finger.swiped) this.type(key);
      // Safari reuses its Touch objects.
      finger.from = { clientX: touch.clientX, clientY: touch.clientY };
      finger.swiped = key;
    });
    for (const name of ["touchend", "touchcancel"] as const)
      on(name, (touch) => {
        if (finger?.drags) this.#report(0, this.#cellAt(touch), "m");
        else if (finger && !finger.swiped && name === "touchend") this.#click(this.#cellAt(touch));
        finger = undefined;
      });
  }
}
