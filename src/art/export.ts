import { Failure } from "../base/failure.ts";
import { formatNumber } from "../base/numbers.ts";
import type { Grid } from "../terminal/grid.ts";
import { type Art, isDos } from "./file-format.ts";
import { formatSvg } from "./svg.ts";
import { artPool, QUICK_CELLS } from "./threads.ts";

export const PICTURE_FORMATS = ["txt", "ans", "svg", "png"] as const;
export type PictureFormat = (typeof PICTURE_FORMATS)[number];

export const MEDIA_TYPES = {
  txt: "text/plain; charset=utf-8",
  ans: "application/octet-stream",
  svg: "image/svg+xml",
  png: "image/png",
  gif: "image/gif",
  json: "application/json",
};

export type Pieces = AsyncIterable<string | Uint8Array>;

const MAX_PNG_CELLS = 250_000;
const GIF_END = Uint8Array.of(0x3b);

export async function* exportPicture(art: Art, format: PictureFormat, signal: AbortSignal): Pieces {
  const dos = isDos(art.fileFormat.encoding);
  if (format === "svg") yield* formatSvg(art.grid, dos);
  else if (format !== "png")
    yield art.grid.glyphs.length > QUICK_CELLS
      ? await artPool.run("text", { art, format }, signal)
      : (await import("./art-file.ts")).formatArt(art, format);
  else if (art.grid.glyphs.length <= MAX_PNG_CELLS) yield await artPool.run("png", { grid: art.grid, dos }, signal);
  else throw new Failure(`A PNG can show at most ${formatNumber(MAX_PNG_CELLS)} cells; export this as SVG.`);
}

/** A sentence for each thing that `exportPicture` would not keep. */
export async function exportLosses(art: Art, format: PictureFormat, signal: AbortSignal): Promise<string[]> {
  return (await import("./losses.ts")).lossesOf(art, format, signal);
}

/** Holds only two frames in memory at a time. The last frame shows for three seconds. */
export async function* exportAnimation(
  frames: AsyncIterable<{ grid: Grid; last: boolean }>,
  signal: AbortSignal,
): Pieces {
  let previous: Grid | undefined;
  for await (const { grid, last } of frames) {
    yield await artPool.run("gifFrame", { grid, previous, delay: last ? 300 : 10 }, signal);
    previous = grid;
  }
  yield GIF_END;
}
