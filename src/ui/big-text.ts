import type { Point } from "../terminal/input.ts";
import type { Pane, Style } from "../terminal/pane.ts";
import type { Theme } from "./theme.ts";

/** Five rows of pixels for each character. */
const FONT: Readonly<Record<string, string>> = {
  0: "### #.# #.# #.# ###",
  1: ".#. ##. .#. .#. ###",
  2: "### ..# ### #.. ###",
  3: "### ..# .## ..# ###",
  4: "#.# #.# ### ..# ..#",
  5: "### #.. ### ..# ###",
  6: "### #.. ### #.# ###",
  7: "### ..# ..# .#. .#.",
  8: "### #.# ### #.# ###",
  9: "### #.# ### ..# ###",
  A: ".##. #..# #### #..# #..#",
  B: "###. #..# ###. #..# ###.",
  C: ".### #... #... #... .###",
  D: "###. #..# #..# #..# ###.",
  E: "#### #... ###. #... ####",
  F: "#### #... ###. #... #...",
  G: ".### #... #.## #..# .###",
  H: "#..# #..# #### #..# #..#",
  I: "### .#. .#. .#. ###",
  J: "...# ...# ...# #..# .##.",
  K: "#..# #.#. ##.. #.#. #..#",
  L: "#... #... #... #... ####",
  M: "#...# ##.## #.#.# #...# #...#",
  N: "#..# ##.# #.## #..# #..#",
  O: ".##. #..# #..# #..# .##.",
  P: "###. #..# ###. #... #...",
  Q: ".##. #..# #..# #.#. .#.#",
  R: "###. #..# ###. #.#. #..#",
  S: ".### #... .##. ...# ###.",
  T: "##### ..#.. ..#.. ..#.. ..#..",
  U: "#..# #..# #..# #..# .##.",
  V: "#...# #...# #...# .#.#. ..#..",
  W: "#...# #...# #.#.# ##.## #...#",
  X: "#...# .#.#. ..#.. .#.#. #...#",
  Y: "#...# .#.#. ..#.. ..#.. ..#..",
  Z: "#### ...# .##. #... ####",
  "!": "# # # . #",
  "?": "### ..# .#. ... .#.",
  ".": ". . . . #",
  ":": ". # . # .",
  "+": "... .#. ### .#. ...",
  "-": "... ... ### ... ...",
};

/**
 * A large pixel is two columns by one row, and a huge pixel twice that. A small pixel is a half block, or a cell in
 * ASCII.
 */
type Scale = "huge" | "large" | "small";

const PIXEL_COLUMNS: Readonly<Record<Scale, number>> = { huge: 4, large: 2, small: 1 };

const drawn = new Map<string, string[]>();

function rowsOf(character: string, scale: Scale, ascii: boolean): string[] {
  const key = `${character in FONT ? character : ""} ${scale} ${ascii}`;
  const known = drawn.get(key);
  if (known) return known;
  const pixels = (FONT[character] ?? "...").split(" ");
  const halves = (y: number): string =>
    [...(pixels[y] ?? "")]
      .map((top, x) => " ▄▀█"[(top === "#" ? 2 : 0) + (pixels[y + 1]?.[x] === "#" ? 1 : 0)])
      .join("");
  const whole = (row: string): string =>
    row.replace(/./g, (pixel) => (pixel === "#" ? "█" : " ").repeat(PIXEL_COLUMNS[scale]));
  const lines = scale === "huge" ? pixels.flatMap((row) => [row, row]) : pixels;
  const rows = scale !== "small" || ascii ? lines.map(whole) : [0, 2, 4].map(halves);
  drawn.set(key, rows);
  return rows;
}

export function bigHeight(scale: Scale, theme: Theme): number {
  return scale === "huge" ? 10 : scale === "large" || theme.ascii ? 5 : 3;
}

export function bigWidth(text: string, scale: Scale): number {
  const pixels = [...text].reduce((sum, character) => sum + (FONT[character]?.indexOf(" ") ?? 3) + 1, -1);
  return PIXEL_COLUMNS[scale] * pixels;
}

/** Draws from the origin, each character in the style for its position. */
export function drawBig(
  pane: Pane,
  theme: Theme,
  text: string,
  scale: Scale,
  styleAt: (index: number) => Style,
  origin: Point = { x: 0, y: 0 },
): void {
  let { x } = origin;
  for (const [index, character] of [...text].entries()) {
    const style = styleAt(index);
    for (const [y, row] of rowsOf(character, scale, theme.ascii).entries()) pane.text(x, origin.y + y, row, style);
    x += bigWidth(character, scale) + PIXEL_COLUMNS[scale];
  }
}
