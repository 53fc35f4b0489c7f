import { latinKey } from "./keyboard-layouts.ts";

export interface Key {
  readonly type: "key";
  /** The character itself, or a name such as `up`, `enter`, `escape`, `ctrl+c` or `shift+left`. */
  readonly name: string;
  /** Set where the key types a character. */
  readonly text?: string;
  /** Set when the player's key map decides the direction. */
  readonly steers?: Direction | "nowhere";
}

export interface Mouse {
  readonly type: "mouse";
  /** `drag` is a move with a button down, `move` one without. */
  readonly action: "press" | "release" | "drag" | "move" | "wheel-up" | "wheel-down";
  readonly button: "left" | "middle" | "right" | "none";
  readonly x: number;
  readonly y: number;
}

export interface Paste {
  readonly type: "paste";
  readonly text: string;
}

export type Input = Key | Mouse | Paste;

/** The terminal's reply to a status query. It shows that all earlier output has been drawn. */
export interface Acknowledgement {
  readonly type: "acknowledgement";
}

export type Direction = "up" | "down" | "left" | "right";

export interface Point {
  readonly x: number;
  readonly y: number;
}

export const STEPS: Readonly<Record<Direction, Point>> = {
  up: { x: 0, y: -1 },
  down: { x: 0, y: 1 },
  left: { x: -1, y: 0 },
  right: { x: 1, y: 0 },
};

const ARROWS: readonly Direction[] = ["up", "down", "left", "right"];

function isArrow(name: string): name is Direction {
  return name === "up" || name === "down" || name === "left" || name === "right";
}

/** With or without Shift, Ctrl or Alt, which a second player at the keyboard may be holding. */
export function arrowOf(input: Input): Direction | undefined {
  if (input.type !== "key") return undefined;
  const { name } = input;
  return isArrow(name) ? name : ARROWS.find((arrow) => name.endsWith(`+${arrow}`));
}

/** Arrows, and WASD and hjkl or the player's own keys, with or without Caps Lock. */
export function directionOf(input: Input): Direction | undefined {
  if (input.type === "key" && input.steers) return input.steers === "nowhere" ? undefined : input.steers;
  const name = keyName(input);
  return name.length === 1 ? ARROWS["wsadkjhl".indexOf(name) % 4] : arrowOf(input);
}

/** The key's name with letters in lower case and as on a Latin keyboard, or "" for other input. */
export function keyName(input: Input): string {
  if (input.type !== "key") return "";
  const { name } = input;
  // Games ask several times for each key, and nearly all their keys are arrows.
  return isArrow(name) ? name : latinKey(name.toLowerCase());
}

/** A press of the left button, which is also what a tap is. */
export function isClick(input: Input): input is Mouse & { readonly action: "press" } {
  return input.type === "mouse" && input.action === "press" && input.button === "left";
}

/** -1 for a turn of the wheel upwards, 1 for one downwards, and 0 for other input. */
export function wheelOf(input: Input): number {
  return input.type === "mouse" ? Number(input.action === "wheel-down") - Number(input.action === "wheel-up") : 0;
}
