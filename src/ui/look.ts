import { type Color, DEFAULT_COLOR, type Depth, indexed } from "../terminal/color.ts";

export const THEMES = ["dark", "light", "colour-blind safe"] as const;
export type Theme = (typeof THEMES)[number];

/**
 * Each role's entry in the 256-colour palette for the three themes, then in the 16-colour palette, where -1 is the
 * terminal's own colour. The colour-blind safe theme follows Okabe and Ito: blue where the others have green.
 */
const ROLES = {
  background: [233, 231, 233, -1, -1, -1],
  panel: [235, 255, 235, -1, -1, -1],
  turf: [22, 194, 237, -1, -1, -1],
  ice: [24, 195, 24, -1, -1, -1],
  mud: [58, 223, 58, -1, -1, -1],
  text: [254, 235, 254, -1, -1, -1],
  muted: [246, 242, 247, -1, -1, -1],
  faint: [239, 250, 240, 8, 8, 8],
  bright: [231, 16, 231, 15, 0, 15],
  frame: [26, 33, 25, 4, 4, 4],
  wall: [61, 103, 245, 5, 5, 5],
  accent: [213, 126, 227, 5, 5, 3],
  red: [203, 160, 202, 1, 1, 1],
  orange: [215, 166, 214, 3, 3, 3],
  yellow: [221, 136, 227, 3, 3, 3],
  gold: [178, 222, 178, 3, 3, 3],
  green: [84, 28, 75, 2, 2, 6],
  grass: [34, 71, 36, 2, 2, 4],
  cyan: [80, 30, 123, 6, 6, 6],
  blue: [69, 26, 33, 12, 4, 12],
  purple: [141, 92, 175, 5, 5, 5],
} as const;

export type Role = keyof typeof ROLES;

/** How one player's screens are drawn. There is one object for each combination, so it can key a cache. */
export interface Look extends Readonly<Record<Role, Color>> {
  readonly depth: Depth;
  readonly ascii: boolean;
}

const looks = new Map<string, Look>();

export function lookFor(theme: Theme, depth: Depth, ascii: boolean): Look {
  const key = `${theme} ${depth} ${ascii}`;
  const known = looks.get(key);
  if (known) return known;
  const column = THEMES.indexOf(theme) + (depth < 8 ? THEMES.length : 0);
  const colors = Object.entries(ROLES).map(([role, entries]) => {
    const entry = entries[column] ?? -1;
    return [role, depth === 0 || entry < 0 ? DEFAULT_COLOR : indexed(entry)];
  });
  const look = { ...(Object.fromEntries(colors) as Record<Role, Color>), depth, ascii };
  looks.set(key, look);
  return look;
}
