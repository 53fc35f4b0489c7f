import { type Font, parse } from "opentype.js";
import { readAsset } from "../base/assets.ts";
import { CELL } from "./svg.ts";

const BASELINE = 14;

let font: Font | undefined;
const bitmaps = new Map<string, Uint16Array>();

/** A character in GNU Unifont: a word for each row of pixels, with the leftmost in the lowest bit. */
export function bitmapOf(text: string, columns: number): Uint16Array {
  const known = bitmaps.get(text);
  if (known) return known;
  font ??= parse(new Uint8Array(readAsset("unifont.woff")).buffer, { lowMemory: true });
  const glyph = font.charToGlyph(String.fromCodePoint(text.codePointAt(0) ?? 32));
  // Some characters that fill one column of a terminal are drawn two wide.
  const squeeze = Math.min(1, (columns * font.unitsPerEm) / 2 / (glyph.advanceWidth || 1));
  const bitmap = new Uint16Array(CELL.height);
  let from = { x: 0, y: 0 };
  let start = { x: 0, y: 0 };
  // Outlines run along the edges of pixels, so each upright edge flips all the pixels to its right.
  for (const command of glyph.getPath(0, BASELINE, CELL.height).commands) {
    const to = command.type === "Z" ? start : { x: Math.round(command.x * squeeze), y: Math.round(command.y) };
    if (command.type === "M") start = to;
    else
      for (let y = Math.min(from.y, to.y); y < Math.max(from.y, to.y); y++)
        bitmap[y] = (bitmap[y] ?? 0) ^ (0xffff << Math.max(0, to.x));
    from = to;
  }
  bitmaps.set(text, bitmap);
  return bitmap;
}
