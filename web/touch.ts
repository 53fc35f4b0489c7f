import type { Terminal } from "@xterm/xterm";
import { ARROWS } from "./pad.ts";

const SWIPE = 24;

/** On the screen itself a swipe is an arrow key, and a tap is a click where the game takes the mouse. */
export function handleTouch(screen: HTMLElement, terminal: Terminal, type: (bytes: string) => void): void {
  let from: { x: number; y: number; swiped?: string } | undefined;
  const on = (name: "touchstart" | "touchmove" | "touchend", handle: (x: number, y: number) => void): void => {
    const listener = (event: TouchEvent): void => {
      // Otherwise xterm.js would take the focus, and the phone's keyboard would cover the game.
      event.preventDefault();
      event.stopPropagation();
      const [touch] = event.changedTouches;
      if (touch) handle(touch.clientX, touch.clientY);
    };
    screen.addEventListener(name, listener, { capture: true, passive: false });
  };
  on("touchstart", (x, y) => {
    from = { x, y };
  });
  on("touchmove", (x, y) => {
    if (!from || Math.hypot(x - from.x, y - from.y) < SWIPE) return;
    const right = x - from.x;
    const down = y - from.y;
    const key =
      Math.abs(right) > Math.abs(down) ? ARROWS[right > 0 ? "right" : "left"] : ARROWS[down > 0 ? "down" : "up"];
    if (key !== from.swiped) type(key);
    from = { x, y, swiped: key };
  });
  on("touchend", (x, y) => {
    const box = terminal.element?.getBoundingClientRect();
    if (!box || from?.swiped || terminal.modes.mouseTrackingMode === "none") return;
    const cell = `${Math.ceil(((x - box.left) / box.width) * terminal.cols)};${Math.ceil(((y - box.top) / box.height) * terminal.rows)}`;
    type(`\x1b[<0;${cell}M\x1b[<0;${cell}m`);
  });
}
