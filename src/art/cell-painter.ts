// Paints terminal cells on a browser canvas. Blocks and lines are drawn as whole-pixel rectangles, since font glyphs
// leave seams.

/** As much of a browser's 2D context as is used. */
interface Surface {
  globalAlpha: number;
  fillRect(x: number, y: number, width: number, height: number): void;
  fillText(text: string, x: number, y: number, maxWidth: number): void;
}

/** In pixels, which need not be whole. */
interface CellSize {
  readonly width: number;
  readonly height: number;
}

/** In eighths of a cell. */
type Rectangle = readonly [left: number, top: number, right: number, bottom: number];

const WHOLE: Rectangle = [0, 0, 8, 8];
const SHADES = "░▒▓";
/** A character's index has a bit for each quarter that the character fills. */
const QUADRANTS = " ▘▝▀▖▌▞▛▗▚▐▜▄▙▟█";
const QUARTERS: readonly Rectangle[] = [
  [0, 0, 4, 4],
  [4, 0, 8, 4],
  [0, 4, 4, 8],
  [4, 4, 8, 8],
];
/** A character's index has a bit for each of its arms: left, right, up and down. */
const LINES = [" ╴╶─╵┘└┴╷┐┌┬│┤├┼", "     ╯╰  ╮╭"];
const HEAVY_LINES = " ╸╺━╹┛┗┻╻┓┏┳┃┫┣╋";

function armsOf(half: number): Rectangle[] {
  const left = 4 - half;
  const right = 4 + half;
  const top = 4 - half / 2;
  const bottom = 4 + half / 2;
  return [
    [0, top, right, bottom],
    [left, top, 8, bottom],
    [left, 0, right, bottom],
    [left, top, right, 8],
  ];
}

function byBits(characters: string, parts: readonly Rectangle[]): [string, Rectangle[]][] {
  return Array.from(characters, (character, bits) => [character, parts.filter((_, bit) => bits & (1 << bit))]);
}

const SHAPES = new Map<string, readonly Rectangle[]>([
  ...byBits(QUADRANTS, QUARTERS),
  ...LINES.flatMap((characters) => byBits(characters, armsOf(0.6))),
  ...byBits(HEAVY_LINES, armsOf(1.4)),
  ...Array.from("▁▂▃▄▅▆▇█", (block, index): [string, Rectangle[]] => [block, [[0, 7 - index, 8, 8]]]),
  ...Array.from("▏▎▍▌▋▊▉", (block, index): [string, Rectangle[]] => [block, [[0, 0, index + 1, 8]]]),
  ...Array.from(SHADES, (shade): [string, Rectangle[]] => [shade, [WHOLE]]),
  [" ", []],
]);

/** The value of `font` at which a monospaced family fills such a cell. */
export function fontFor({ width, height }: CellSize, family: string, bold = false): string {
  return `${bold ? "bold " : ""}${Math.min(height * 0.84, width / 0.6)}px ${family}`;
}

export function fillCells(
  surface: Surface,
  { width, height }: CellSize,
  x: number,
  y: number,
  columns: number,
  [left, top, right, bottom]: Rectangle = WHOLE,
): void {
  const x0 = Math.round((x + left / 8) * width);
  const y0 = Math.round((y + top / 8) * height);
  const x1 = Math.round((x + columns - 1 + right / 8) * width);
  const y1 = Math.round((y + bottom / 8) * height);
  surface.fillRect(x0, y0, Math.max(1, x1 - x0), Math.max(1, y1 - y0));
}

/** Uses the surface's current colour and font. The surface needs `textAlign` "center" and `textBaseline` "middle". */
export function paintCharacter(
  surface: Surface,
  cell: CellSize,
  x: number,
  y: number,
  character: string,
  columns = 1,
): void {
  const shape = SHAPES.get(character);
  if (!shape) {
    surface.fillText(character, (x + columns / 2) * cell.width, (y + 0.54) * cell.height, columns * cell.width);
    return;
  }
  surface.globalAlpha = (SHADES.indexOf(character) + 1) / 4 || 1;
  for (const rectangle of shape) fillCells(surface, cell, x, y, 1, rectangle);
  surface.globalAlpha = 1;
}
