// Pixel art for a field whose cells are larger than two characters.
import { memo } from "../../base/memo.ts";
import type { Color } from "../../terminal/color.ts";
import { Grid } from "../../terminal/grid.ts";
import { Pane } from "../../terminal/pane.ts";
import { drawPixels } from "../../ui/pixels.ts";
import type { Theme } from "../../ui/theme.ts";
import { terrainColors } from "./colors.ts";
import { FAST, FOOD, GRASS, type Heading, ICE, MUD, WALL } from "./field.ts";

/** For each scale from 2: fruit, leaf and shine. */
const FRUITS = [
  "..l. #*## #### .##.",
  "...l.. .#l##. #*#### ###### ###### .####.",
  "....ll.. .##l###. #**##### #*###### ######## ######## .######. ..####..",
].map((picture) => picture.split(" "));

/** At scale 2 a head has too few pixels for eyes. */
const SMALL_FACES: Readonly<Record<Heading, readonly string[]>> = {
  U: [" ••", ""],
  D: ["", " ••"],
  L: [" •", " •"],
  R: ["  •", "  •"],
};

export const MAX_SCALE = FRUITS.length + 1;

/** A piece of a snake. */
export interface Segment {
  /** The sides on which the snake goes on. */
  readonly joints: string;
  /** Only a head has one. */
  readonly facing?: Heading;
  readonly crashed?: boolean;
}

interface Tile {
  readonly flags: number;
  /** Every second cell of the floor is a shade apart, which helps to line up with the fruit. */
  readonly odd: boolean;
  readonly segment?: Segment;
}

function groundAt(theme: Theme, { flags, odd }: Tile, size: number, x: number, y: number): Color {
  const terrain = terrainColors(theme);
  const half = size / 2;
  if (flags & WALL) {
    const mortar = size === 4 ? x === 3 || y === 3 : y % half === half - 1 || x === (y < half ? size - 1 : half - 1);
    return mortar ? terrain.mortar : terrain.wall;
  }
  if (flags & ICE) return x + y === size - 1 && x > 0 && y > 0 ? theme.cyan : terrain.ice;
  if (flags & MUD) return y % half === (x >> 1) % 2 && x % half > 0 ? terrain.ripple : terrain.mud;
  if (flags & FAST && x === size - 2 - Math.floor(Math.abs(y + 0.5 - half))) return theme.yellow;
  if (flags & GRASS)
    return x === (odd ? 1 : size - 2) && Math.abs(y - half + Number(odd)) < size / 6 ? terrain.blade : terrain.turf;
  return odd ? terrain.floor : theme.panel;
}

function fruitAt(theme: Theme, { flags }: Tile, size: number, x: number, y: number): Color | undefined {
  const pixel = flags & FOOD ? FRUITS[size / 2 - 2]?.[y]?.[x] : undefined;
  if (pixel === "#") return flags & GRASS ? theme.orange : theme.red;
  return pixel === "l" ? theme.darkGreen : pixel === "*" ? terrainColors(theme).shine : undefined;
}

/** A head fills its cell, with round corners and two eyes. */
function headAt(
  theme: Theme,
  { facing, crashed }: Segment,
  skin: Color,
  size: number,
  x: number,
  y: number,
): Color | undefined {
  const last = size - 1;
  const ahead = { U: last - y, D: y, L: last - x, R: x }[facing ?? "R"];
  const across = facing === "U" || facing === "D" ? x : y;
  const fromSide = Math.min(across, last - across);
  const { shine, pupil } = terrainColors(theme);
  if (size > 4 && fromSide === 0 && (ahead === last || ahead === 0)) return undefined;
  if (crashed) return theme.red;
  const eye = fromSide >= 1 && fromSide < size / 2 - 1 && ahead >= last - 2 && ahead < last;
  return eye ? (ahead === last - 1 ? pupil : shine) : skin;
}

/** A body is narrower than its cell, so that lanes which lie side by side stay apart. */
function bodyCovers({ joints }: Segment, size: number, x: number, y: number): boolean {
  const first = size === 4 ? 0 : 1;
  const last = size - 2;
  const column = x < first ? "L" : x > last ? "R" : "";
  const row = y < first ? "U" : y > last ? "D" : "";
  if (column || row) return !(column && row) && joints.includes(column + row);
  const corner = [x === first ? "L" : x === last ? "R" : "", y === first ? "U" : y === last ? "D" : ""];
  return size === 4 || corner.some((side) => side === "" || joints.includes(side));
}

function colorAt(theme: Theme, tile: Tile, size: number, x: number, y: number): Color {
  const { segment, flags } = tile;
  const skin = flags & GRASS ? theme.yellow : theme.green;
  const figure = !segment
    ? fruitAt(theme, tile, size, x, y)
    : segment.facing
      ? headAt(theme, segment, skin, size, x, y)
      : bodyCovers(segment, size, x, y)
        ? skin
        : undefined;
  return figure ?? groundAt(theme, tile, size, x, y);
}

const tilesOf = memo((_theme: Theme) => new Map<string, Grid>());

/** It is `2 * scale` columns by `scale` rows, and needs 256 colours. */
export function pictureOfTile(theme: Theme, scale: number, tile: Tile): Grid {
  const { flags, odd, segment } = tile;
  const key = `${scale} ${flags} ${odd} ${segment ? `${segment.joints} ${segment.facing} ${segment.crashed}` : ""}`;
  const known = tilesOf(theme).get(key);
  if (known) return known;
  const size = 2 * scale;
  const grid = new Grid(size, scale);
  drawPixels(new Pane(grid), theme, { width: size, height: size }, (x, y) => colorAt(theme, tile, size, x, y));
  if (size === 4 && segment?.facing && !segment.crashed)
    for (const [y, row] of SMALL_FACES[segment.facing].entries())
      new Pane(grid).text(0, y, row, { fg: terrainColors(theme).pupil });
  tilesOf(theme).set(key, grid);
  return grid;
}
