import { decode } from "fast-png";
import { GifWriter } from "omggif";

const UNCHANGED = 255;
const GAP = 12;
const BACKGROUND = 0x3a4055;

function pixelsOf(png) {
  const { width, height, data, channels } = decode(png);
  const colorAt = (_, index) =>
    (data[index * channels] << 16) | (data[index * channels + 1] << 8) | data[index * channels + 2];
  return { width, height, colors: Int32Array.from({ length: width * height }, colorAt) };
}

const distance = (one, other) =>
  [16, 8, 0].reduce((sum, shift) => sum + (((one >> shift) & 255) - ((other >> shift) & 255)) ** 2, 0);

/** In a row, each in the middle of the height. */
function sideBySide(pictures) {
  const width = pictures.reduce((sum, picture) => sum + picture.width + GAP, GAP);
  const height = Math.max(...pictures.map((picture) => picture.height)) + 2 * GAP;
  const colors = new Int32Array(width * height).fill(BACKGROUND);
  let left = GAP;
  for (const picture of pictures) {
    const top = (height - picture.height) >> 1;
    for (let y = 0; y < picture.height; y++)
      colors.set(picture.colors.subarray(y * picture.width, (y + 1) * picture.width), (top + y) * width + left);
    left += picture.width + GAP;
  }
  return { width, height, colors };
}

/** A looping GIF of `{ pngs, milliseconds }` frames, in their 255 commonest colours. */
export function formatGif(shots) {
  const frames = shots.map(({ pngs }) => sideBySide(pngs.map(pixelsOf)));
  const counts = new Map();
  for (const { colors } of frames) for (const color of colors) counts.set(color, (counts.get(color) ?? 0) + 1);
  const palette = [...counts.keys()].sort((a, b) => counts.get(b) - counts.get(a)).slice(0, UNCHANGED);
  const nearest = (color) =>
    palette.reduce((best, one, index) => (distance(color, one) < distance(color, palette[best]) ? index : best), 0);
  const entries = new Map(Array.from(counts.keys(), (color) => [color, nearest(color)]));
  const [{ width, height }] = frames;
  const bytes = Buffer.alloc(width * height * frames.length);
  const writer = new GifWriter(bytes, width, height, {
    loop: 0,
    palette: Array.from({ length: 256 }, (_, index) => palette[index] ?? 0),
  });
  for (const [number, { colors }] of frames.entries()) {
    const before = frames[number - 1]?.colors;
    const indexes = Uint8Array.from(colors, (color, index) =>
      color === before?.[index] ? UNCHANGED : entries.get(color),
    );
    const delay = Math.round(shots[number].milliseconds / 10);
    writer.addFrame(0, 0, width, height, indexes, { delay, disposal: 1, transparent: UNCHANGED });
  }
  return bytes.subarray(0, writer.end());
}
