import { Failure } from "../base/failure.ts";
import { Grid } from "../terminal/grid.ts";
import { Pool } from "../workers/pool.ts";
import type * as jobs from "./art-worker.ts";
import type { Art } from "./flavour.ts";

export const artPool = new Pool<typeof jobs>("art-worker.cjs", 1);

/** Parses on a worker thread, because a file can take a second and would stall the games. */
export async function parseArtAside(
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
