// The jobs that run in worker threads.
import { readAsset } from "../../../base/assets.ts";
import { Board, type BoardSize } from "../board.ts";
import { type Choice, canonical, parseBook, positionKey } from "./book.ts";
import { estimate, WIN } from "./estimate.ts";
import { isStandard, type Level } from "./levels.ts";
import { fullRange, isSolvable, opposite, outcomeOf, type Range } from "./scores.ts";
import { Solver } from "./solver.ts";

export interface Position extends BoardSize {
  readonly played: readonly number[];
}

/** Nodes for the hard level's try at an exact answer, and milliseconds for any time-boxed search. */
const [HARD_NODES, THINKING_TIME] = [500_000, 150];
const BATCH_TIME = 100;

let kept: Solver | undefined;
let book: Map<string, Choice> | undefined;

/** A thread keeps one solver, so that it has one table. */
function solverFor({ rows, columns }: BoardSize, budget: number): Solver {
  if (kept?.size.rows !== rows || kept.size.columns !== columns) kept = new Solver({ rows, columns });
  kept.budget = budget;
  return kept;
}

function lookUp(board: Board): Choice | undefined {
  if (!isStandard(board)) return undefined;
  book ??= parseBook(readAsset("book.txt").toString());
  return book.get(positionKey(board));
}

function knownRange(board: Board): Range {
  const score = lookUp(canonical(board))?.score;
  return score === undefined ? fullRange(board) : [score, score];
}

function exactMove(board: Board, level: Level): number | undefined {
  const facing = canonical(board);
  const choice = level === "perfect" ? lookUp(facing) : undefined;
  const column = (choice ?? solverFor(board, level === "perfect" ? Infinity : HARD_NODES).best(facing))?.column;
  return column === undefined || facing === board ? column : board.columns - 1 - column;
}

export function chooseMove({ level, ...position }: Position & { readonly level: Level }): number {
  const board = new Board(position, position.played);
  const exact = (level === "perfect" || level === "hard") && isSolvable(board) ? exactMove(board, level) : undefined;
  if (exact !== undefined) return exact;
  // Easy now and then overlooks a threat.
  const [depth, whim] = level === "easy" ? [Math.random() < 0.2 ? 1 : 2, 60] : level === "medium" ? [4, 12] : [99, 2];
  const rated = estimate(board, depth, THINKING_TIME).map(({ column, value }) => ({
    column,
    value: value + Math.random() * (Math.abs(value) > WIN / 2 ? 0.5 : whim),
  }));
  return rated.reduce((best, next) => (next.value > best.value ? next : best)).column;
}

interface Batch extends BoardSize {
  readonly games: readonly (readonly number[])[];
  readonly useBook: boolean;
  /** Nodes for each. */
  readonly budget: number;
}

/** The scores of as many of the positions as a moment allows, and of one at least. */
export function solveSome({ games, useBook, budget, ...size }: Batch): Range[] {
  const [ranges, deadline]: [Range[], number] = [[], performance.now() + BATCH_TIME];
  for (const played of games) {
    const board = new Board(size, played);
    const solver = solverFor(size, budget);
    const quick = useBook && played.length <= 15 ? knownRange(board) : undefined;
    ranges.push(solver.narrow(board, quick));
    if (performance.now() > deadline) break;
  }
  return ranges;
}

/** 1, 0 or -1 for the mover, who is known to get `least` at least. Nothing if the budget of nodes is too small. */
export function solveOutcome({
  least,
  budget,
  ...position
}: Position & { readonly least: number; readonly budget: number }): number | undefined {
  const board = new Board(position, position.played);
  const [low, high] = knownRange(board);
  return outcomeOf(solverFor(board, budget).outcome(board, [least === 0 ? Math.max(0, low) : low, high]));
}

/** For each column, what playing it is worth to the mover. A full column has nothing. */
export type Values = readonly (Range | undefined)[];

interface Assessment extends Position {
  readonly known: Values | undefined;
  readonly budget: number;
}

function estimateValues(board: Board): Values {
  const values = new Array<Range | undefined>(board.columns).fill(undefined);
  for (const { column, value } of estimate(board, 99, THINKING_TIME)) {
    const score = Math.sign(value) * ((board.empties + 1 - (WIN - Math.abs(value))) >> 1);
    values[column] = Math.abs(value) > WIN / 2 ? [score, score] : opposite(fullRange(board.after(column)));
  }
  return values;
}

/** Narrows down each column's value within a budget of nodes: first who wins, and then how soon. */
export function assess({ known, budget, ...position }: Assessment): Values {
  const board = new Board(position, position.played);
  if (!isSolvable(board)) return estimateValues(board);
  const children = board.heights.map((_, column) => (board.hasRoom(column) ? board.after(column) : undefined));
  const ranges = children.map((child, column) => {
    const range = known?.[column];
    return child && (range ? opposite(range) : knownRange(child));
  });
  const solver = solverFor(board, budget);
  for (const column of board.openColumns) {
    const child = children[column];
    if (child) ranges[column] = solver.outcome(child, ranges[column]);
  }
  if (ranges.every((range) => !range || outcomeOf(range) !== undefined)) {
    for (const [column, child] of children.entries()) if (child) ranges[column] = solver.narrow(child, ranges[column]);
  }
  return ranges.map((range) => range && opposite(range));
}
