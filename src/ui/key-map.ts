// The keys that a player can choose. The arrows, Space, Enter, Esc and ? are never among them, so that no choice locks
// anybody out, or changes what a phone's pad does.
import { textWidth } from "../base/text.ts";
import { type Direction, directionOf, type Input, keyName } from "../terminal/input.ts";
import { namesArrow, namesKey } from "./hint-keys.ts";
import type { Hint, Screen } from "./screen.ts";

const DIRECTIONS = ["up", "left", "down", "right"] as const;
export const ACTIONS = [...DIRECTIONS, "pause"] as const;
export type Action = (typeof ACTIONS)[number];

/** Each action's key, as `keyName` gives it. */
export type KeyMap = Readonly<Record<Action, string>>;

export const USUAL_KEYS: KeyMap = { up: "w", left: "a", down: "s", right: "d", pause: "p" };

export function canBind(key: string): boolean {
  return /^[\p{L}\p{N}\p{P}\p{S}]$/u.test(key) && textWidth(key) === 1 && key !== "?";
}

export function actionOf(keys: KeyMap, key: string): Action | undefined {
  return ACTIONS.find((action) => keys[action] === key);
}

/** The change that binds this key to the action. If another action has the key, the two swap keys. */
export function bind(keys: KeyMap, action: Action, key: string): Partial<KeyMap> {
  return { [actionOf(keys, key) ?? action]: keys[action], [action]: key };
}

/** A letter whose capital is two, such as ß, stays as it is. */
export function keyLabel(key: string): string {
  return key.toUpperCase().toLowerCase() === key ? key.toUpperCase() : key;
}

/** The label of the steering letters, for screens on which they do something other than the arrows. */
export function steeringLabel(keys: KeyMap): string {
  const labels = DIRECTIONS.map((direction) => keyLabel(keys[direction]));
  return labels.join("") === "WASD" ? "WASD" : labels.join(" ");
}

/** Sets `steers` from the player's key map. A key that the screen's hints name does not steer. */
export function applyKeys(input: Input, keys: KeyMap, screen: Pick<Screen, "hints">): Input {
  if (input.type !== "key" || ACTIONS.every((action) => keys[action] === USUAL_KEYS[action])) return input;
  const key = keyName(input);
  const action = actionOf(keys, key);
  if (!action) return actionOf(USUAL_KEYS, key) ? { ...input, steers: "nowhere" } : input;
  const others = screen.hints.filter(([label]) => label !== steeringLabel(keys));
  return { ...input, steers: action === "pause" || namesKey(others, key) ? "nowhere" : action };
}

/** A sentence for a screen's help, with the letters that really stand for the arrows there. */
export function describeSteering(keys: KeyMap, hints: readonly Hint[]): string[] {
  if (!namesArrow(hints) || hints.some(([label]) => label === steeringLabel(keys))) return [];
  const steers = (name: string): Direction | undefined =>
    namesKey(hints, name) ? undefined : directionOf(applyKeys({ type: "key", name }, keys, { hints }));
  const candidates = [...new Set([...DIRECTIONS.map((direction) => keys[direction]), ..."hjkl"])];
  const parts = DIRECTIONS.flatMap((direction) => {
    const labels = candidates.filter((key) => steers(key) === direction).map(keyLabel);
    return labels.length > 0 ? `${labels.join(" or ")} ${direction}` : [];
  });
  return parts.length > 0 ? [`Like the arrows: ${parts.join(", ")}. Settings changes these.`] : [];
}
