import { memo } from "../base/memo.ts";
import { type Color, DEFAULT_COLOR, type Depth, indexed } from "../terminal/color.ts";

export const THEMES = ["dark", "light", "colour-blind safe"] as const;
export type ThemeName = (typeof THEMES)[number];

/**
 * A colour's entry in the 256-colour palette for the three themes, then in the 16-colour palette, where -1 is the
 * terminal's own colour. The colour-blind safe theme follows Okabe and Ito: blue where the others have green.
 */
type Shades = readonly [number, number, number, number, number, number];

const COLORS = {
  background: [233, 231, 233, -1, -1, -1],
  panel: [235, 255, 235, -1, -1, -1],
  text: [254, 235, 254, -1, -1, -1],
  muted: [246, 242, 247, -1, -1, -1],
  faint: [239, 250, 240, 8, 8, 8],
  bright: [231, 16, 231, 15, 0, 15],
  accent: [213, 126, 227, 5, 5, 3],
  red: [203, 160, 202, 1, 1, 1],
  orange: [215, 166, 214, 3, 3, 3],
  yellow: [221, 136, 227, 3, 3, 3],
  green: [84, 28, 75, 2, 2, 6],
  darkGreen: [34, 71, 36, 2, 2, 4],
  cyan: [80, 30, 123, 6, 6, 6],
  blue: [69, 26, 33, 12, 4, 12],
  purple: [141, 92, 175, 5, 5, 5],
} as const;

export type ColorName = keyof typeof COLORS;

/** How one player's screens are drawn. There is one object for each combination, so it can key a cache. */
export interface Theme extends Readonly<Record<ColorName, Color>> {
  readonly name: ThemeName;
  readonly depth: Depth;
  readonly ascii: boolean;
}

function resolve<Role extends string>(
  colors: Readonly<Record<Role, Shades>>,
  name: ThemeName,
  depth: Depth,
): Record<Role, Color> {
  const column = THEMES.indexOf(name) + (depth < 8 ? THEMES.length : 0);
  const resolved = Object.entries<Shades>(colors).map(([role, shades]) => {
    const entry = shades[column] ?? -1;
    return [role, depth === 0 || entry < 0 ? DEFAULT_COLOR : indexed(entry)];
  });
  return Object.fromEntries(resolved);
}

/** A game's own colours. They are worked out once for each theme. */
export function palette<Role extends string>(
  colors: Readonly<Record<Role, Shades>>,
): (theme: Theme) => Readonly<Record<Role, Color>> {
  return memo(({ name, depth }) => resolve(colors, name, depth));
}

const themes = new Map<string, Theme>();

export function themeFor(name: ThemeName, depth: Depth, ascii: boolean): Theme {
  const key = `${name} ${depth} ${ascii}`;
  const known = themes.get(key);
  if (known) return known;
  const theme = { ...resolve(COLORS, name, depth), name, depth, ascii };
  themes.set(key, theme);
  return theme;
}
