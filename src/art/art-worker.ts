// The jobs that read and write pictures, in a worker thread.

import { encode } from "fast-png";
import { GifWriter } from "omggif";
import { Failure } from "../base/failure.ts";
import { DEFAULT_COLOR, indexed } from "../terminal/color.ts";
import { BOLD, CONTINUATION, Grid, UNDERLINE } from "../terminal/grid.ts";
import { formatAnsi, parseAnsi } from "./ansi.ts";
import { formatArt, parseArt } from "./art-file.ts";
import { widthAt } from "./cell.ts";
import type { Art } from "./file-format.ts";
import { bitmapOf, canDraw } from "./font.ts";
import { imageColors } from "./sheet.ts";
import { CELL } from "./svg.ts";

export interface ArtFile {
  readonly bytes: Uint8Array;
  readonly name: string;
  readonly cells: number;
  readonly encoding: string | undefined;
}

/** A `Failure` is returned as its message, because an error loses its class between threads. */
export function parse({ bytes, name, cells, encoding }: ArtFile): Art | string {
  try {
    return parseArt(Buffer.from(bytes), name, cells, encoding);
  } catch (error) {
    if (error instanceof Failure) return error.message;
    throw error;
  }
}

export function toAnsi(grid: Grid): string {
  return formatAnsi(Grid.revive(grid));
}

export function fromAnsi({ text, name }: { text: string; name: string }): Grid {
  return parseAnsi(text, { name }).grid;
}

export function text({ art, format }: { art: Art; format: "txt" | "ans" }): Uint8Array {
  return formatArt({ ...art, grid: Grid.revive(art.grid) }, format);
}

/** Calls `set` with the number and RGB value of each pixel of a cell. */
function paintCell(grid: Grid, index: number, set: (pixel: number, value: number) => void, dos = false): void {
  if (grid.glyphs[index] === CONTINUATION) return;
  const ink = grid.inks[index] ?? DEFAULT_COLOR;
  const columns = widthAt(grid, index);
  const stride = grid.width * CELL.width;
  const [fg, bg] = imageColors(ink, grid.papers[index] ?? DEFAULT_COLOR, dos);
  const corner = Math.floor(index / grid.width) * CELL.height * stride + (index % grid.width) * CELL.width;
  for (const [y, plain] of bitmapOf(grid.textAt(index), columns).entries()) {
    const row = ink & UNDERLINE && y === CELL.height - 1 ? 0xffff : ink & BOLD ? plain | (plain << 1) : plain;
    for (let x = 0; x < columns * CELL.width; x++) set(corner + y * stride + x, (row >> x) & 1 ? fg : bg);
  }
}

/** The characters that the font cannot draw. */
export function undrawable(characters: readonly string[]): string[] {
  return characters.filter((character) => !canDraw(character));
}

export function png({ grid: sent, dos }: { grid: Grid; dos: boolean }): Uint8Array {
  const grid = Grid.revive(sent);
  const width = grid.width * CELL.width;
  const height = grid.height * CELL.height;
  const data = new Uint8Array(3 * width * height);
  const set = (pixel: number, value: number): void => {
    data[3 * pixel] = value >> 16;
    data[3 * pixel + 1] = value >> 8;
    data[3 * pixel + 2] = value;
  };
  for (let index = 0; index < grid.glyphs.length; index++) paintCell(grid, index, set, dos);
  return encode({ width, height, data, channels: 3 });
}

const SIXTEEN = Array.from({ length: 16 }, (_, index) => imageColors(indexed(index), 0)[0]);
const PALETTE = [...imageColors(0, 0), ...SIXTEEN, ...new Array<number>(14).fill(0)];
const UNCHANGED = PALETTE.length - 1;

export interface Frame {
  readonly grid: Grid;
  /** The previous frame. The first frame has none, and its bytes include the file's header. */
  readonly previous: Grid | undefined;
  /** Hundredths of a second. */
  readonly delay: number;
}

/** Encodes one frame of an animated GIF. The picture must use only the 16 colours. */
export function gifFrame({ grid: sent, previous, delay }: Frame): Uint8Array {
  const grid = Grid.revive(sent);
  const changed = [...grid.glyphs.keys()].filter(
    (index) => grid.glyphs[index] !== previous?.glyphs[index] || grid.inks[index] !== previous?.inks[index],
  );
  const width = grid.width * CELL.width;
  const height = grid.height * CELL.height;
  const pixels = new Uint8Array(width * height).fill(UNCHANGED);
  const entries = new Map(PALETTE.slice(0, 18).map((value, entry) => [value, entry]));
  const set = (pixel: number, value: number): void => {
    pixels[pixel] = entries.get(value) ?? 0;
  };
  for (const index of changed) paintCell(grid, index, set);
  const topOf = (index = 0): number => Math.floor(index / grid.width) * CELL.height;
  const bytes = new Uint8Array(2 * pixels.length + 1024);
  const writer = new GifWriter(bytes, width, height, { loop: 0, palette: PALETTE });
  const start = previous ? writer.getOutputBufferPosition() : 0;
  const top = topOf(changed[0]);
  const rows = topOf(changed.at(-1)) - top + CELL.height;
  const band = pixels.subarray(top * width, (top + rows) * width) as unknown as number[];
  return bytes.slice(start, writer.addFrame(0, top, width, rows, band, { delay, disposal: 1, transparent: UNCHANGED }));
}
