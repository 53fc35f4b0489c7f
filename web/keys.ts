import type { Terminal } from "@xterm/xterm";
import { copyText } from "./dom.ts";
import type { Links } from "./links.ts";
import type { Pointer } from "./pointer.ts";

/** Leaves the browser its own shortcuts, which xterm.js would otherwise take. */
export function shareKeys(terminal: Terminal, links: Links, pointer: Pointer): void {
  terminal.attachCustomKeyEventHandler((event) => {
    if (/^F\d/.test(event.key) || (event.altKey && event.key.startsWith("Arrow"))) return false;
    if (!event.ctrlKey || event.altKey) return true;
    // Unlike `key`, this is the Latin letter on any layout.
    const letter = String.fromCharCode(event.keyCode);
    if (letter === "C" && terminal.hasSelection()) {
      event.preventDefault();
      if (event.type === "keydown") copyText(links.selection());
      return false;
    }
    // On a canvas, Ctrl+R is a command of the game.
    return !(letter === "V" || letter === "L" || (letter === "R" && pointer.wanted !== "drags"));
  });
  // On a touch screen the terminal is not focused, because focus opens the on-screen keyboard. A physical key focuses
  // it.
  document.addEventListener("keydown", (event) => {
    if (event.target !== document.body || document.querySelector("#status:not([hidden])")) return;
    terminal.focus();
    if (!terminal.textarea?.dispatchEvent(new KeyboardEvent("keydown", event))) event.preventDefault();
  });
}

/** While the phone's own keyboard is up, the body has the class `typing`, which puts the pad's keys away. */
export function phoneKeyboard(terminal: Terminal): { toggle(): void } {
  const { classList, style } = document.body;
  let height = innerHeight;
  const close = (): void => {
    classList.remove("typing");
    style.height = "";
    terminal.blur();
  };
  terminal.textarea?.addEventListener("blur", () => classList.contains("typing") && close());
  visualViewport?.addEventListener("resize", () => {
    const now = visualViewport?.height ?? innerHeight;
    // Android puts its keyboard away without taking the focus, and iOS lays its own over the page.
    if (classList.contains("typing") && now > height * 1.3) close();
    else if (classList.contains("typing")) style.height = `${now}px`;
    height = now;
  });
  return {
    toggle() {
      if (classList.contains("typing")) return close();
      terminal.blur();
      terminal.focus();
      classList.add("typing");
    },
  };
}
