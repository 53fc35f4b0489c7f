import type { Pad } from "../terminal/web-page.ts";
import type { Hint } from "./screen.ts";

interface HintKey {
  /** The button's label when the hint names several keys. */
  readonly label: string;
  /** As the decoder names it. */
  readonly name: string;
  readonly bytes: string;
}

const NAMED_KEYS: ReadonlyMap<string, Omit<HintKey, "label">> = new Map([
  ["←", { name: "left", bytes: "\x1b[D" }],
  ["↑", { name: "up", bytes: "\x1b[A" }],
  ["↓", { name: "down", bytes: "\x1b[B" }],
  ["→", { name: "right", bytes: "\x1b[C" }],
  ["Enter", { name: "enter", bytes: "\r" }],
  ["Esc", { name: "escape", bytes: "\x1b" }],
  ["Space", { name: " ", bytes: " " }],
  ["Tab", { name: "tab", bytes: "\t" }],
  ["Backspace", { name: "backspace", bytes: "\x7f" }],
]);

/** Whether each kind of pad has the key that types these bytes. Every pad has Esc besides. */
const OWN_KEYS: Readonly<Record<Pad["kind"], RegExp>> = {
  arrows: /^(\x1b\[[A-D]|\r)$/,
  digits: /^\d$/,
  columns: /^\d$/,
  text: /^[a-z\d \r\x7f-]$/,
};

function keyFor(label: string): HintKey[] {
  const name = label.toLowerCase();
  const named = NAMED_KEYS.get(label);
  if (named) return [{ label, ...named }];
  if (/^ctrl\+[a-z]$/.test(name)) return [{ label, name, bytes: String.fromCharCode(name.charCodeAt(5) - 96) }];
  return label.length === 1 ? [{ label, name, bytes: name }] : [];
}

/** The keys that a hint names one by one. A range such as `0-9` or a word such as `Type` names none. */
export function keysOf([keys]: Hint): HintKey[] {
  return keys
    .split(" ")
    .flatMap((word) => (/^([←↑↓→]+|WASD|IJKL|HJKL)$/.test(word) ? [...word] : word))
    .flatMap(keyFor);
}

/** Whether a hint names this character, by itself or in a range such as `0-9`. */
export function namesKey(hints: readonly Hint[], key: string): boolean {
  return hints.some((hint) => {
    const [, first = "", last = ""] = /^(\w)-(\w)$/.exec(hint[0].toLowerCase()) ?? [];
    return (/^[a-z\d]$/.test(key) && first <= key && key <= last) || keysOf(hint).some(({ name }) => name === key);
  });
}

export function namesArrow(hints: readonly Hint[]): boolean {
  return hints.some(([keys]) => /[←↑↓→]/.test(keys));
}

/** A screen's pad, with a further button for each key that a hint names and the pad lacks. */
export function padFor(pad: Pad | undefined, hints: readonly Hint[]): Pad {
  const own = pad ?? { kind: "arrows" };
  const extras = [...(own.extras ?? [])];
  for (const hint of hints) {
    const keys = keysOf(hint);
    const action = hint[1].replace(/./, (first) => first.toUpperCase());
    for (const { label, name, bytes } of keys) {
      const onPad = own.count !== 0 && OWN_KEYS[own.kind].test(bytes);
      const present = name === "escape" || onPad || extras.some(([, key]) => key === bytes);
      if (!present) extras.push([keys.length === 1 ? action : label, bytes]);
    }
  }
  return extras.length > 0 ? { ...own, extras } : own;
}
