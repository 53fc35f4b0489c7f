import { clamp } from "../../../base/numbers.ts";
import { freshSeed } from "../../../runtime/seed.ts";
import { CORES, LOWEST_PRIORITY, Pool } from "../../../workers/pool.ts";
import type { Board } from "../board.ts";
import type * as jobs from "./connect4-worker.ts";
import type { Level } from "./levels.ts";

export const solverPool = new Pool<typeof jobs>("connect4-worker.cjs", clamp(CORES - 1, 2, 4));
/** Games between bots have threads of their own, so that no person waits for them. */
const seriesPool = new Pool<typeof jobs>(solverPool.script, solverPool.size, LOWEST_PRIORITY);

export function positionOf({ rows, columns, played }: Board): jobs.Position {
  return { rows, columns, played };
}

/** Nodes for one turn of a long job, which is short enough not to hold up a match against the computer. */
export const SLICE = 500_000;
/** Nodes for the perfect level's first try. Most moves take far fewer. */
const FIRST_TRY = 40_000;
/** With up to this many jobs waiting, the computer takes its usual time over a move. With more, they share that time. */
const UNHURRIED = 2;

/** A move that needs more goes to the back of the queue with twice the budget, so that quick ones never wait for it. */
async function playPerfectly(pool: typeof solverPool, board: Board, signal: AbortSignal): Promise<number> {
  for (let budget = FIRST_TRY; ; budget *= 2) {
    const job = (): Parameters<typeof jobs.perfectMove>[0] => ({
      ...positionOf(board),
      budget: pool.waiting > 0 ? budget : Math.max(budget, SLICE),
    });
    const column = await pool.run("perfectMove", job, signal);
    if (column !== undefined) return column;
  }
}

/** The longest that the queue has been since it was last empty, so that the end of a rush is as quick as its start. */
let rush = 0;

export function computerMove(board: Board, level: Level, signal: AbortSignal, seed = freshSeed()): Promise<number> {
  if (level === "perfect") return playPerfectly(solverPool, board, signal);
  const job = (): Parameters<typeof jobs.chooseMove>[0] => {
    const crowd = Math.max(rush, solverPool.waiting);
    rush = solverPool.waiting > 0 ? crowd : 0;
    return { ...positionOf(board), level, seed, effort: Math.min(1, UNHURRIED / crowd) };
  };
  return solverPool.run("chooseMove", job, signal);
}

/** For a game between bots: the same seed and position give the same move, however long that takes. */
export function seriesMove(board: Board, level: Level, signal: AbortSignal, seed: number): Promise<number> {
  if (level === "perfect") return playPerfectly(seriesPool, board, signal);
  return seriesPool.run("chooseMove", { ...positionOf(board), level, seed }, signal);
}
