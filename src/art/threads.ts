import { Failure } from "../base/failure.ts";
import { Grid } from "../terminal/grid.ts";
import { Pool } from "../workers/pool.ts";
import { formatAnsi, parseAnsi } from "./ansi.ts";
import type * as jobs from "./art-worker.ts";
import type { Art } from "./file-format.ts";

export const artPool = new Pool<typeof jobs>("art-worker.cjs", 1);

/** A picture of up to this many cells is converted on the main thread, which is quicker than starting a worker. */
export const QUICK_CELLS = 5000;
const QUICK_CHARACTERS = 20_000;

/** Converts a snapshot, so the caller may change the grid while it waits. */
export async function gridToAnsi(grid: Grid): Promise<string> {
  return grid.glyphs.length <= QUICK_CELLS ? formatAnsi(grid) : artPool.run("toAnsi", structuredClone(grid));
}

/** For text that `gridToAnsi` made. */
export async function ansiToGrid(text: string, name: string): Promise<Grid> {
  if (text.length <= QUICK_CHARACTERS) return parseAnsi(text, { name }).grid;
  return Grid.revive(await artPool.run("fromAnsi", { text, name }));
}

/** Parses on a worker thread, because a file can take a second and would stall the games. */
export async function parseArtOnThread(
  bytes: Buffer,
  name: string,
  cells: number,
  signal: AbortSignal,
  encoding?: string,
): Promise<Art> {
  const art = await artPool.run("parse", { bytes, name, cells, encoding }, signal);
  if (typeof art === "string") throw new Failure(art);
  return { ...art, grid: Grid.revive(art.grid) };
}
