import { type Font, parse } from "opentype.js";
import { readAsset } from "../base/assets.ts";
import { CELL } from "./svg.ts";

const BASELINE = 14;

let font: Font | undefined;
const bitmaps = new Map<string, Uint16Array>();

function unifont(): Font {
  font ??= parse(new Uint8Array(readAsset("unifont.woff")).buffer, { lowMemory: true });
  return font;
}

/** Which of a cell's six blocks a sextant fills, as bits in reading order. Unicode leaves out the two half blocks. */
function sextantBlocks(code: number): number | undefined {
  const place = code - 0x1fb00;
  return place >= 0 && place < 60 ? place + 1 + Math.floor(place / 20) : undefined;
}

function sextantBitmap(blocks: number): Uint16Array {
  return Uint16Array.from({ length: CELL.height }, (_, y) => {
    const pair = blocks >> (2 * Math.floor((3 * y + 1) / CELL.height));
    return (pair & 1 ? 0x0f : 0) | (pair & 2 ? 0xf0 : 0);
  });
}

/** Only one code point is drawn for a cell, so a letter with a mark needs a composed form. */
export function canDraw(text: string): boolean {
  const [first = " ", ...marks] = text.normalize().replace(/\p{Variation_Selector}/gu, "");
  if (marks.length > 0) return false;
  return sextantBlocks(first.codePointAt(0) ?? 0) !== undefined || unifont().charToGlyphIndex(first) > 0;
}

/** A character in GNU Unifont: a word for each row of pixels, with the leftmost in the lowest bit. */
export function bitmapOf(text: string, columns: number): Uint16Array {
  const known = bitmaps.get(text);
  if (known) return known;
  const code = text.normalize().codePointAt(0) ?? 32;
  const blocks = sextantBlocks(code);
  if (blocks !== undefined) return sextantBitmap(blocks);
  const glyph = unifont().charToGlyph(String.fromCodePoint(code));
  // Some characters that fill one column of a terminal are drawn two wide.
  const squeeze = Math.min(1, (columns * unifont().unitsPerEm) / 2 / (glyph.advanceWidth || 1));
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
