import { TokenBucket } from "../base/token-bucket.ts";
import type { Decoded } from "../terminal/decoder.ts";
import { keyName } from "../terminal/input.ts";
import { PASTE_OFF, PASTE_ON } from "../terminal/modes.ts";
import { type Terminal, takesSequences } from "../terminal/terminal.ts";
import type { Keyboard } from "./keyboard.ts";

/** The budget, in milliseconds of server time, for handling one remote player's keys. */
const KEY_TIME = { burst: 300, perSecond: 30, least: 0.05 };

interface KeyHandler {
  input(input: Decoded): void;
  /** Ctrl+C, except in a browser, where that key copies. */
  quit(): void;
  /** Whether Ctrl+C or Ctrl+Z is input just now, and does not quit or stop the process. */
  claims?(key: string): boolean;
}

/** Hands over each key as it is pressed. Returns the function that puts the terminal back as it was. */
export function enterRawMode(terminal: Terminal, keyboard: Keyboard, handler: KeyHandler): () => void {
  const done = new AbortController();
  const budget = terminal.distant ? new TokenBucket(KEY_TIME.burst, KEY_TIME.perSecond) : undefined;
  terminal.setRaw(true);
  if (takesSequences(terminal)) terminal.write(PASTE_ON);
  keyboard.listen((input) => {
    const key = input.type === "key" ? keyName(input) : "";
    if (key === "ctrl+c" && !terminal.page && !handler.claims?.(key)) handler.quit();
    else if (key === "ctrl+z" && terminal.suspend && !handler.claims?.(key)) terminal.suspend();
    else if (!budget || input.type === "acknowledgement") handler.input(input);
    else if (!budget.take(KEY_TIME.least)) terminal.events.emit("flood");
    else {
      const started = performance.now();
      handler.input(input);
      budget.charge(performance.now() - started);
    }
  }, done.signal);
  return () => {
    done.abort();
    if (takesSequences(terminal)) terminal.write(PASTE_OFF);
    terminal.setRaw(false);
  };
}
