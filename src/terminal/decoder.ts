import { StringDecoder } from "node:string_decoder";
import type { Acknowledgement, Input, Key, Mouse } from "./input.ts";
import { BROWSER_KEYS } from "./web-page.ts";

export type Decoded = Input | Acknowledgement;

/** The rest of a longer paste is dropped. */
export const MAX_PASTE = 256 * 1024;
/** How long to wait for more bytes: a lone ESC is probably the key, while a begun sequence is probably just late. */
const TIMEOUTS = { escape: 50, sequence: 1000, paste: 5000 };
const ESCAPES = /^\x1b+$/;
const PASTE_START = "\x1b[200~";
const PASTE_END = "\x1b[201~";
/** A control sequence up to its final byte. The lengths fit every real sequence, and bound how much input is buffered. */
const SEQUENCE = /\x1b(?:\[M.{0,3}|\[\[[A-E]?|\[[0-?]{0,40}[ -#%-/]{0,4}[@-~$]?|O[0-9;]{0,4}[!-~]?)/sy;
const COMPLETE = /^\x1b(?:\[M.{3}|\[\[[A-E]|\[(?![M[])[^@-~$]*[@-~$]|O[0-9;]*[!-/:<-~])$/s;

type Names = Readonly<Record<string, string>>;
const LETTER_KEYS: Names = { A: "up", B: "down", C: "right", D: "left", F: "end", H: "home", Z: "shift+tab" };
const TILDE_KEYS: Names = {
  1: "home",
  3: "delete",
  4: "end",
  5: "pageup",
  6: "pagedown",
  7: "home",
  8: "end",
  166: BROWSER_KEYS.back.name,
  167: BROWSER_KEYS.forward.name,
};
const CONTROL_KEYS: Names = { "\r": "enter", "\n": "enter", "\t": "tab", "\b": "backspace", "\x7f": "backspace" };
const MODIFIERS: Names = { 2: "shift+", 3: "alt+", 5: "ctrl+" };
/** rxvt marks a modifier by the last byte. */
const RXVT_MODIFIERS: Names = { "~": "", $: "shift+", "^": "ctrl+" };
/** What the keypad sends in application mode as ESC O j to ESC O y. */
const KEYPAD = "*+,-./0123456789";

function named(name: string): Key {
  return { type: "key", name };
}

function keyOf(character: string): Key | undefined {
  const control = CONTROL_KEYS[character];
  const code = character.charCodeAt(0);
  if (control) return named(control);
  if (code >= 1 && code <= 26) return named(`ctrl+${String.fromCharCode(code + 96)}`);
  if (code < 32 || (code >= 0x80 && code < 0xa0)) return undefined;
  return { type: "key", name: character, text: character };
}

function mouseOf(code: number, column: number, row: number, released: boolean): Mouse | undefined {
  if (![code, column, row].every(Number.isSafeInteger) || code < 0 || code >= 128) return undefined;
  const place = { type: "mouse", x: column - 1, y: row - 1 } as const;
  if (code & 64)
    return code & 2 ? undefined : { ...place, button: "none", action: code & 1 ? "wheel-down" : "wheel-up" };
  const button = (["left", "middle", "right"] as const)[code & 3] ?? "none";
  if (code & 32) return { ...place, button, action: button === "none" ? "move" : "drag" };
  return { ...place, button, action: released || button === "none" ? "release" : "press" };
}

function decodeSequence(sequence: string): Decoded | undefined {
  if (sequence.startsWith("\x1b[M")) {
    const valueAt = (index: number): number => sequence.charCodeAt(index) - 32;
    return mouseOf(valueAt(3), valueAt(4), valueAt(5), false);
  }
  const final = sequence.slice(-1);
  const parameters = sequence.slice(2, -1);
  if (sequence[1] === "O") {
    const keypad = final === "M" ? "\r" : KEYPAD[final.charCodeAt(0) - "j".charCodeAt(0)];
    if (keypad) return keyOf(keypad);
  }
  if (parameters.startsWith("<")) {
    const [code = NaN, column = NaN, row = NaN] = parameters.slice(1).split(";").map(Number);
    return final === "M" || final === "m" ? mouseOf(code, column, row, final === "m") : undefined;
  }
  if (final === "n") return parameters === "0" ? { type: "acknowledgement" } : undefined;
  if (!/^[0-9;]*$/.test(parameters)) return undefined;
  if (parameters === "" && /[a-d]/.test(final))
    return named(`${sequence[1] === "O" ? "ctrl" : "shift"}+${LETTER_KEYS[final.toUpperCase()]}`);
  const [number = "", modifier = ""] = parameters.split(";");
  const name = final in RXVT_MODIFIERS ? TILDE_KEYS[number] : LETTER_KEYS[final];
  return name ? named((MODIFIERS[modifier] ?? RXVT_MODIFIERS[final] ?? "") + name) : undefined;
}

/** Up to four bytes as one number, or -1. */
function packed(bytes: Buffer): number {
  if (bytes.length > 4 || bytes[0] !== 0x1b) return -1;
  let code = 0;
  for (const byte of bytes) code = (code << 8) | byte;
  return code;
}

/** A fast path: nearly every read during a game is a single arrow key or the answer to a status query. */
const USUAL = new Map(
  ["\x1b[A", "\x1b[B", "\x1b[C", "\x1b[D", "\x1b[0n"].map((text) => [packed(Buffer.from(text)), decodeSequence(text)]),
);

/** The key that was sent after an ESC. The Linux console sends Shift+Tab that way. */
function withAlt({ name }: Key): Key {
  return named(name === "tab" ? "shift+tab" : `alt+${name}`);
}

/** Turns a terminal's bytes into input, however they were cut into reads. Unknown sequences are dropped whole. */
export class Decoder {
  readonly #utf8 = new StringDecoder("utf8");
  #pending = "";
  #paste: string | undefined;
  #afterReturn = false;
  /** Whether it is certain that no character is half read. */
  #whole = true;

  /** After how many milliseconds of silence `flush` is due, if anything is held back. */
  get timeout(): number | undefined {
    if (this.#paste !== undefined) return TIMEOUTS.paste;
    if (this.#pending === "") return undefined;
    return ESCAPES.test(this.#pending) ? TIMEOUTS.escape : TIMEOUTS.sequence;
  }

  feed(bytes: Buffer): Decoded[] {
    const idle = this.#whole && this.#pending === "" && this.#paste === undefined;
    const usual = idle ? USUAL.get(packed(bytes)) : undefined;
    if (usual) {
      this.#afterReturn = false;
      return [usual];
    }
    this.#whole = (bytes.at(-1) ?? 0x80) < 0x80;
    const text = this.#pending + this.#utf8.write(bytes);
    const found: Decoded[] = [];
    let index = 0;
    while (index < text.length) {
      const next = this.#paste === undefined ? this.#readKey(text, index, found) : this.#readPaste(text, index, found);
      if (next === index) break;
      index = next;
    }
    this.#pending = text.slice(index);
    return found;
  }

  /** Stops waiting for an unfinished sequence or paste, and returns what it has. */
  flush(): Decoded[] {
    const pending = this.#pending;
    const paste = this.#paste;
    this.#pending = "";
    this.#paste = undefined;
    if (paste !== undefined) return [{ type: "paste", text: (paste + pending).slice(0, MAX_PASTE) }];
    return ESCAPES.test(pending) ? Array.from(pending, () => named("escape")) : [];
  }

  #readKey(text: string, index: number, found: Decoded[]): number {
    const character = String.fromCodePoint(text.codePointAt(index) ?? 0);
    const secondHalfOfEnter = this.#afterReturn && character === "\n";
    this.#afterReturn = character === "\r";
    if (character === "\x1b") return this.#readEscape(text, index, found);
    const key = keyOf(character);
    if (key && !secondHalfOfEnter) found.push(key);
    return index + character.length;
  }

  /** Alt puts an ESC before whatever its key sends, which may itself be a sequence. */
  #readEscape(text: string, index: number, found: Decoded[]): number {
    const doubled = text[index + 1] === "\x1b";
    const start = doubled ? index + 1 : index;
    if (start + 1 === text.length) return index;
    SEQUENCE.lastIndex = start;
    const sequence = SEQUENCE.exec(text)?.[0];
    if (sequence === undefined && doubled) {
      found.push(named("escape"));
      return start;
    }
    if (sequence === undefined) {
      const character = String.fromCodePoint(text.codePointAt(start + 1) ?? 0);
      const key = keyOf(character);
      if (key) found.push(withAlt(key));
      return start + 1 + character.length;
    }
    const end = start + sequence.length;
    if (!COMPLETE.test(sequence)) return end === text.length ? index : end;
    if (sequence === PASTE_START) this.#paste = "";
    const decoded = decodeSequence(sequence);
    // Only keys can have Alt, so an ESC before any other sequence was the Escape key.
    if (doubled && (sequence === PASTE_START || (decoded && decoded.type !== "key"))) found.push(named("escape"));
    if (decoded) found.push(doubled && decoded.type === "key" ? withAlt(decoded) : decoded);
    return end;
  }

  #readPaste(text: string, index: number, found: Decoded[]): number {
    const end = text.indexOf(PASTE_END, index);
    // The last few characters might be the start of the end marker.
    const safe = end >= 0 ? end : Math.max(index, text.length - PASTE_END.length + 1);
    const before = this.#paste ?? "";
    this.#paste = before + text.slice(index, Math.min(safe, index + MAX_PASTE - before.length));
    if (end < 0) return safe;
    found.push({ type: "paste", text: this.#paste });
    this.#paste = undefined;
    return end + PASTE_END.length;
  }
}
