import { clamp } from "../../../base/numbers.ts";
import { CORES, Pool } from "../../../workers/pool.ts";
import type { Board } from "../board.ts";
import type * as jobs from "./connect4-worker.ts";
import type { Level } from "./levels.ts";

export const solverPool = new Pool<typeof jobs>("connect4-worker.cjs", clamp(CORES - 1, 2, 4));

export function positionOf({ rows, columns, played }: Board): jobs.Position {
  return { rows, columns, played };
}

export function computerMove(board: Board, level: Level, signal: AbortSignal): Promise<number> {
  return solverPool.run("chooseMove", { ...positionOf(board), level }, signal);
}
