import { BROWSER_KEYS, type Pad } from "../src/terminal/web-page.ts";
import { allowRefusal } from "./dom.ts";

type Key = readonly [label: string, bytes: string, name?: string];

export const ARROWS = { up: "\x1b[A", down: "\x1b[B", right: "\x1b[C", left: "\x1b[D" };
const REPEAT_DELAY = 350;
const REPEAT_TIME = 70;

function typed(characters: string): Key[] {
  return [...characters].map((character) => [character, character]);
}

function keysOf({ kind, count = 0 }: Pad): Key[] {
  switch (kind) {
    case "digits":
      return typed("1234567890");
    case "columns":
      return typed("123456789abcdefghijk".slice(0, count));
    case "text":
      return [
        ...typed("1234567890qwertyuiopasdfghjkl-zxcvbnm"),
        ["␣", " ", "space"],
        ["⌫", "\x7f", "erase"],
        ["⏎", "\r", "enter"],
      ];
    case "arrows":
      return [
        ["▲", ARROWS.up, "up"],
        ["◀", ARROWS.left, "left"],
        ["▼", ARROWS.down, "down"],
        ["▶", ARROWS.right, "right"],
        ["OK", "\r", "ok"],
      ];
  }
}

/** Acts on the press alone, so that one tap is one key. A held arrow repeats, as on a keyboard. */
function button([label, bytes, name]: Key, type: (bytes: string) => void): HTMLButtonElement {
  const element = Object.assign(document.createElement("button"), {
    type: "button",
    textContent: label,
    className: name ?? "",
  });
  if (name) element.setAttribute("aria-label", name);
  let timer: number | undefined;
  const press = (delay: number): void => {
    if (!element.isConnected) return;
    type(bytes);
    if (name && name in ARROWS) timer = setTimeout(() => press(REPEAT_TIME), delay);
  };
  element.addEventListener("pointerdown", (event) => {
    event.preventDefault();
    clearTimeout(timer);
    press(REPEAT_DELAY);
  });
  for (const end of ["pointerup", "pointercancel", "pointerleave"])
    element.addEventListener(end, () => clearTimeout(timer));
  element.addEventListener("contextmenu", (event) => event.preventDefault());
  return element;
}

export function showPad(
  container: HTMLElement,
  pad: Pad,
  type: (bytes: string) => void,
  toggleKeyboard: () => void,
  paste: (text: string) => void,
): void {
  const group = (className: string, keys: readonly Key[]): HTMLElement => {
    const element = Object.assign(document.createElement("div"), { className });
    element.append(...keys.map((key) => button(key, type)));
    return element;
  };
  const common = group("common", [
    ["Back", BROWSER_KEYS.back.bytes],
    ...(pad.extras ?? []),
    ...(pad.kind === "text" ? [] : [["Help", "?"] as const]),
  ]);
  // A page may read the clipboard only over HTTPS, and only if the player agrees.
  if (pad.kind === "text" && isSecureContext) {
    const onclick = (): void => allowRefusal(navigator.clipboard.readText().then(paste));
    common.append(Object.assign(document.createElement("button"), { type: "button", textContent: "Paste", onclick }));
  }
  // A phone only opens its keyboard for a click.
  common.append(
    Object.assign(document.createElement("button"), {
      type: "button",
      textContent: "ABC",
      className: "abc",
      onclick: toggleKeyboard,
    }),
  );
  container.replaceChildren(common, group(`keys ${pad.kind}`, keysOf(pad)));
}
