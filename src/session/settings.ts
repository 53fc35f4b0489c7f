import { ACTIONS, type Action, canBind, type KeyMap, USUAL_KEYS } from "../ui/key-map.ts";
import { THEMES, type ThemeName } from "../ui/theme.ts";

/** Each key is a setting of its own, so that two tabs can change different ones. */
type KeySettings = Readonly<Record<`${Action}Key`, string>>;

export interface Settings extends KeySettings {
  readonly theme: ThemeName;
  readonly ascii: boolean;
  readonly bell: boolean;
  /** Whether games are drawn ahead to make up for a slow link. */
  readonly drawAhead: boolean;
  /** Whether they have been asked to replace their made-up name. */
  readonly askedForName: boolean;
}

export function keySettings(keys: Partial<KeyMap>): Partial<KeySettings> {
  return Object.fromEntries(Object.entries(keys).map(([action, key]) => [`${action}Key`, key]));
}

export function keyMapOf({ upKey, leftKey, downKey, rightKey, pauseKey }: KeySettings): KeyMap {
  return { up: upKey, left: leftKey, down: downKey, right: rightKey, pause: pauseKey };
}

/** Two tabs may have bound one key to two actions at once. The later action then gets a free key. */
function parseKeys(stored: Partial<Record<keyof KeySettings, unknown>>): KeySettings {
  const wanted = ACTIONS.map((action) => stored[`${action}Key`] ?? USUAL_KEYS[action]);
  const free = Object.values(USUAL_KEYS).filter((key) => !wanted.includes(key));
  const keys = ACTIONS.map((action, index) => {
    const key = wanted[index];
    if (typeof key === "string" && canBind(key) && wanted.indexOf(key) === index) return [`${action}Key`, key];
    return [`${action}Key`, ...free.splice(Math.max(0, free.indexOf(USUAL_KEYS[action])), 1)];
  });
  return Object.fromEntries(keys);
}

/** Whatever is missing or unknown takes its default. */
export function parseSettings(json: string): Settings {
  const stored: Partial<Record<keyof Settings, unknown>> = JSON.parse(json);
  return {
    theme: THEMES.find((theme) => theme === stored.theme) ?? "dark",
    ascii: stored.ascii === true,
    bell: stored.bell !== false,
    drawAhead: stored.drawAhead !== false,
    askedForName: stored.askedForName === true,
    ...parseKeys(stored),
  };
}
