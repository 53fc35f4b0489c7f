export interface Key {
  readonly type: "key";
  /** The character itself, or a name such as `up`, `enter`, `escape`, `ctrl+c` or `shift+left`. */
  readonly name: string;
  /** Set where the key types a character. */
  readonly text?: string;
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

export function arrowOf(input: Input): Direction | undefined {
  return ARROWS.find((arrow) => keyName(input) === arrow);
}

/** Arrows, WASD and hjkl, with or without Caps Lock. */
export function directionOf(input: Input): Direction | undefined {
  const name = keyName(input);
  return name.length === 1 ? ARROWS["wsadkjhl".indexOf(name) % 4] : arrowOf(input);
}

/** The key's name with letters in lower case, or "" for other input. */
export function keyName(input: Input): string {
  return input.type === "key" ? input.name.toLowerCase() : "";
}
