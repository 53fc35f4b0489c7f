// The terminal, in which the server shows the game.

import type { ToPage } from "../../src/transports/web/protocol.ts";
import type { Connection } from "../connection.ts";
import { copyText, element } from "../dom.ts";
import { phoneKeyboard } from "../keys.ts";
import { Links } from "../links.ts";
import { showPad } from "../pad.ts";
import { Pointer } from "../pointer.ts";
import { openTerminal } from "../terminal.ts";

export const TOUCH = matchMedia("(pointer: coarse)").matches;
export const LIGHT = matchMedia("(prefers-color-scheme: light)");

export class GameSide {
  readonly terminal = openTerminal(element("screen"));
  readonly #links = new Links(this.terminal);
  readonly #keyboard = phoneKeyboard(this.terminal);
  readonly #pointer: Pointer;

  constructor(private readonly connection: Connection) {
    const { terminal } = this;
    this.#pointer = new Pointer(element("screen"), terminal, this.#links, this.#type);
    document.body.classList.toggle("touch", TOUCH);
    terminal.textarea?.setAttribute("aria-label", "The game's keys");
    terminal.onData(this.#type);
    terminal.onResize(() => connection.tell({ type: "resize", ...this.size }));
    terminal.attachCustomKeyEventHandler((event) => this.#takes(event));
    LIGHT.addEventListener("change", () => this.#followLook());
    this.#followLook();
  }

  get size(): { width: number; height: number } {
    return { width: this.terminal.cols, height: this.terminal.rows };
  }

  receive(message: ToPage): void {
    if (message.type === "pad") {
      showPad(element("pad"), message.pad, this.#type, this.#keyboard.toggle, (text) => this.terminal.paste(text));
      // The first button is Esc, and this screen has a Back of its own.
      element("pad").querySelector("button")?.replaceChildren("Menu");
    }
    if (message.type === "copy") copyText(message.text);
    // An event has called the player, whose keys would otherwise go on landing in the code.
    if (message.type === "address" && message.address.startsWith("event?")) {
      element("play").scrollIntoView({ block: "nearest" });
      if (!TOUCH) this.terminal.focus();
    }
    if (message.type === "screen") {
      this.#pointer.wanted = message.state.mouse;
      this.#links.handouts = message.state.handouts;
    }
  }

  /** What a session has printed as it ended. The terminal is empty afterwards. */
  async takeLastWords(): Promise<string> {
    const { terminal } = this;
    await new Promise<void>((resolve) => terminal.write("", resolve));
    const lines = Array.from({ length: terminal.rows }, (_, y) => terminal.buffer.normal.getLine(y));
    const words = lines.map((line) => `${line?.isWrapped ? "" : " "}${line?.translateToString(true) ?? ""}`);
    terminal.reset();
    return words.join("").trim();
  }

  readonly #type = (bytes: string): void => this.connection.type(bytes);

  /** Tab always leaves the game, and Ctrl+C copies where it would end the session. */
  #takes(event: KeyboardEvent): boolean {
    if (event.key === "Tab" || /^F\d/.test(event.key) || (event.altKey && event.key.startsWith("Arrow"))) return false;
    const letter = event.ctrlKey && !event.altKey ? String.fromCharCode(event.keyCode) : "";
    if (letter === "C" && event.type === "keydown") copyText(this.#links.selection());
    return !["C", "V", "L"].includes(letter);
  }

  #followLook(): void {
    const { color: foreground, backgroundColor: background } = getComputedStyle(element("stage"));
    const { options } = this.terminal;
    // Some colours of the light theme are too pale for small text.
    options.minimumContrastRatio = LIGHT.matches ? 4.5 : 1;
    options.theme = { ...options.theme, foreground, background, cursor: foreground, selectionBackground: "#88888866" };
  }
}
