import "@xterm/xterm/css/xterm.css";
import { Unicode11Addon } from "@xterm/addon-unicode11";
import { Terminal } from "@xterm/xterm";
import { hexOf, indexed, rgbOf } from "../src/terminal/color.ts";
import { fit } from "./fit.ts";
import { joinSyllables } from "./syllables.ts";

/** The same sixteen colours as in exported pictures. xterm.js's defaults are too dim on this background. */
const NAMES = ["Black", "Red", "Green", "Yellow", "Blue", "Magenta", "Cyan", "White"];
const COLORS = Object.fromEntries(
  [...NAMES.map((name) => name.toLowerCase()), ...NAMES.map((name) => `bright${name}`)].map((name, index) => [
    name,
    hexOf(rgbOf(indexed(index))),
  ]),
);

/** xterm.js and CodeMirror make style elements. Without a nonce, the content security policy blocks them. */
function passNonceToStyles(): void {
  const nonce = document.querySelector<HTMLScriptElement>("script[nonce]")?.nonce;
  const create = document.createElement.bind(document);
  document.createElement = (tag: string) => Object.assign(create(tag), tag === "style" ? { nonce } : {});
}

/** A terminal that fills the element, in its font. */
export function openTerminal(screen: HTMLElement): Terminal {
  passNonceToStyles();
  const terminal = new Terminal({
    allowProposedApi: true,
    scrollback: 0,
    fontFamily: getComputedStyle(screen).fontFamily,
    theme: { background: "#121212", foreground: "#e4e4e4", ...COLORS },
  });
  terminal.loadAddon(new Unicode11Addon());
  terminal.unicode.activeVersion = "11";
  terminal.open(screen);
  joinSyllables(terminal);
  fit(terminal, screen);
  new ResizeObserver(() => fit(terminal, screen)).observe(screen);
  return terminal;
}
