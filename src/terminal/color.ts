/** The terminal's default (0), an entry of its palette, or an RGB value; packed so that it fits a typed array. */
export type Color = number;

export const DEFAULT_COLOR: Color = 0;
const INDEXED = 1 << 24;
const RGB = 2 << 24;

/** Bits of colour: none, 16 colours, 256 colours or true colour. */
export type Depth = 0 | 4 | 8 | 24;

export function indexed(index: number): Color {
  return INDEXED | index;
}

export function rgb(value: number): Color {
  return RGB | value;
}

const BASIC = [
  0x000000, 0xcd3131, 0x0dbc79, 0xc7a000, 0x2472c8, 0xbc3fbc, 0x11a8cd, 0xcccccc, 0x767676, 0xf14c4c, 0x23d18b,
  0xf5f543, 0x3b8eea, 0xd670d6, 0x29b8db, 0xffffff,
];

function paletteRgb(index: number): number {
  if (index < 16) return BASIC[index] ?? 0;
  if (index >= 232) return (8 + (index - 232) * 10) * 0x010101;
  const level = (place: number): number => {
    const step = Math.floor((index - 16) / place) % 6;
    return step === 0 ? 0 : 55 + step * 40;
  };
  return (level(36) << 16) | (level(6) << 8) | level(1);
}

export function paletteIndex(color: Color): number | undefined {
  return color & INDEXED ? color & 255 : undefined;
}

/** Whether it is one of the palette's eight bright colours. */
export function isBright(color: Color): boolean {
  const index = paletteIndex(color);
  return index !== undefined && index >= 8 && index < 16;
}

/** For any colour but the default. */
export function rgbOf(color: Color): number {
  return color & RGB ? color & 0xffffff : paletteRgb(color & 255);
}

export function hexOf(value: number): string {
  return `#${value.toString(16).padStart(6, "0")}`;
}

function nearest(value: number, first: number, last: number): number {
  let best = first;
  let least = Infinity;
  for (let index = first; index <= last; index++) {
    const other = paletteRgb(index);
    let distance = 0;
    for (const shift of [0, 8, 16]) distance += (((value >> shift) & 255) - ((other >> shift) & 255)) ** 2;
    if (distance < least) {
      best = index;
      least = distance;
    }
  }
  return best;
}

/** The SGR parameters that select the colour, or the nearest one that the depth has. */
export function colorParameters(color: Color, layer: "fg" | "bg", depth: Depth): string {
  const base = layer === "fg" ? 30 : 40;
  if (color === DEFAULT_COLOR || depth === 0) return String(base + 9);
  let value = color & 0xffffff;
  if (color & RGB) {
    if (depth === 24) return `${base + 8};2;${value >> 16};${(value >> 8) & 255};${value & 255}`;
    value = depth === 8 ? nearest(value, 16, 255) : nearest(value, 0, 15);
  } else if (value >= 16 && depth === 4) value = nearest(paletteRgb(value), 0, 15);
  if (value >= 16) return `${base + 8};5;${value}`;
  return String(value < 8 ? base + value : base + 52 + value);
}

/** The depth of a player's terminal, from the player's own environment. */
export function depthOf(environment: Readonly<Record<string, string | undefined>>): Depth {
  const term = environment.TERM ?? "";
  if (environment.NO_COLOR || /^(dumb|vt\d+.*|.*-(mono|m))$/.test(term)) return 0;
  if (/^(truecolor|24bit)$/.test(environment.COLORTERM ?? "") || environment.WT_SESSION) return 24;
  if (/direct|truecolor|kitty|alacritty|ghostty|wezterm|^foot/.test(term)) return 24;
  return term.includes("256") ? 8 : 4;
}
