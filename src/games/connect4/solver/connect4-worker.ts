// The jobs that run in worker threads.

import { readAsset } from "../../../base/assets.ts";
import { randomFrom } from "../../../game/random.ts";
import { Board, type BoardSize, STANDARD } from "../board.ts";
import { composePuzzle } from "../puzzle/compose.ts";
import type { Puzzle } from "../puzzle/rules.ts";
import { type Choice, canonical, parseBook, positionKey } from "./book.ts";
import { estimate, WIN, within } from "./estimate.ts";
import { isStandard, type Level } from "./levels.ts";
import { LAST_BOOK_PLY, OutcomeBook } from "./outcomes.ts";
import { fullRange, isSolvable, opposite, outcomeOf, type Range } from "./scores.ts";
import { Solver } from "./solver.ts";

export interface Position extends BoardSize {
  readonly played: readonly number[];
}

/** Nodes for the hard level's try at an exact answer, and for each of a hint's two tries. */
const HARD_NODES = 500_000;
const HINT_NODES = 2_000_000;
/** Milliseconds for any time-boxed search. */
const THINKING_TIME = 150;
/** About as much, as a count of positions. */
const THINKING_NODES = 1_000_000;
/** No later position is in the book of scores. */
const LAST_SCORED_PLY = 11;
const BATCH_TIME = 100;

let kept: Solver | undefined;
let blank: Solver | undefined;
let outcomes: OutcomeBook | undefined;
let book: Map<string, Choice> | undefined;

function reuse(last: Solver | undefined, { rows, columns }: BoardSize, budget: number): Solver {
  const solver = last?.size.rows === rows && last.size.columns === columns ? last : new Solver({ rows, columns });
  solver.budget = budget;
  return solver;
}

/** A thread keeps one solver, so that it has one table. */
function solverFor(size: BoardSize, budget: number): Solver {
  kept = reuse(kept, size, budget);
  return kept;
}

/** How far a budget goes depends on what the table has, so this one's is empty. */
function blankSolverFor(size: BoardSize, budget: number): Solver {
  blank = reuse(blank, size, budget);
  blank.forget();
  return blank;
}

function lookUp(board: Board): Choice | undefined {
  if (!isStandard(board)) return undefined;
  book ??= parseBook(readAsset("book.txt").toString());
  return book.get(positionKey(board));
}

function knownRange(board: Board): Range {
  const [low, high] = fullRange(board);
  if (!isStandard(board) || board.won || board.played.length > LAST_SCORED_PLY) return [low, high];
  const score = lookUp(canonical(board))?.score;
  if (score !== undefined) return [score, score];
  outcomes ??= new OutcomeBook(readAsset("outcomes.txt").toString());
  const outcome = outcomes.get(board);
  return outcome === undefined ? [low, high] : [outcome < 0 ? low : outcome, outcome > 0 ? high : outcome];
}

function exactMove(board: Board, solver: Solver, useBook: boolean): number | undefined {
  const facing = canonical(board);
  const known = useBook ? lookUp(facing) : undefined;
  const column = (known ?? solver.best(facing, useBook ? knownRange : fullRange))?.column;
  return column === undefined || facing === board ? column : board.columns - 1 - column;
}

/** The perfect level's move, or nothing if the budget of nodes is too small. */
export function perfectMove({ budget, ...position }: Position & { readonly budget: number }): number | undefined {
  return exactMove(new Board(position, position.played), solverFor(position, budget), true);
}

interface Thought extends Position {
  readonly level: Exclude<Level, "perfect">;
  readonly seed: number;
  /** The share of its usual time that it gets. Without one, the move follows from the seed and the position alone. */
  readonly effort?: number;
}

export function chooseMove({ level, seed, effort, ...position }: Thought): number {
  const board = new Board(position, position.played);
  const solver = (): Solver =>
    effort === undefined ? blankSolverFor(board, HARD_NODES) : solverFor(board, Math.ceil(effort * HARD_NODES));
  const exact = level === "hard" && isSolvable(board) ? exactMove(board, solver(), false) : undefined;
  if (exact !== undefined) return exact;
  const random = randomFrom(seed + 7919 * board.played.length);
  const chance = (): number => random.int(1000) / 1000;
  // Easy now and then overlooks a threat.
  const [depth, whim] = level === "easy" ? [chance() < 0.2 ? 1 : 2, 60] : level === "medium" ? [4, 12] : [99, 2];
  const limit = effort === undefined ? (nodes: number) => nodes > THINKING_NODES : within(effort * THINKING_TIME);
  const rated = estimate(board, depth, limit).map(({ column, value }) => ({
    column,
    value: value + chance() * (Math.abs(value) > WIN / 2 ? 0.5 : whim),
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
  const ranges: Range[] = [];
  const deadline = performance.now() + BATCH_TIME;
  for (const played of games) {
    const board = new Board(size, played);
    const solver = solverFor(size, budget);
    const quick = useBook ? knownRange(board) : undefined;
    ranges.push(solver.narrow(board, quick));
    if (performance.now() > deadline) break;
  }
  return ranges;
}

/** Adds to the outcomes of a game's positions, which run from its end backwards, as many as the budget of nodes allows. */
export function judge({
  known,
  budget,
  ...game
}: Position & { readonly known: readonly number[]; readonly budget: number }): number[] {
  const solver = solverFor(game, budget);
  const judged = [...known];
  while (judged.length <= game.played.length) {
    const board = new Board(game, game.played.slice(0, game.played.length - judged.length));
    const [low, high] = knownRange(board);
    // The mover can get at least what the move that was played gets.
    const played = 0 - (judged.at(-1) ?? 1);
    const outcome = outcomeOf(solver.outcome(board, [played < 0 ? low : Math.max(low, played), high]));
    if (outcome === undefined) break;
    judged.push(outcome);
  }
  return judged;
}

/** The likeliest of the moves that keep the outcome, as far as the book and a short search can tell. */
export function suggestMove(position: Position): number {
  const board = new Board(position, position.played);
  const solvable = isSolvable(board);
  const exact = solvable && board.played.length >= LAST_BOOK_PLY ? solverFor(board, HINT_NODES).best(board) : undefined;
  if (exact) return exact.column;
  const solver = solvable ? solverFor(board, HINT_NODES) : undefined;
  const rated = estimate(board, 99, within(THINKING_TIME)).sort((a, b) => b.value - a.value);
  const worth = rated.map(({ column }) => {
    const next = board.after(column);
    const [low, high] = opposite(solver?.outcome(next, knownRange(next)) ?? fullRange(next));
    return Math.sign(low) + Math.sign(high);
  });
  return rated[worth.indexOf(Math.max(...worth))]?.column ?? 0;
}

/** For each column, what playing it is worth to the mover. A full column has nothing. */
export type Values = readonly (Range | undefined)[];

interface Assessment extends Position {
  readonly known: Values | undefined;
  readonly budget: number;
}

function estimateValues(board: Board): Values {
  const values = new Array<Range | undefined>(board.columns).fill(undefined);
  for (const { column, value } of estimate(board, 99, within(THINKING_TIME))) {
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

let todays: { readonly day: number; readonly puzzle: Puzzle } | undefined;

export function puzzleOf(day: number): Puzzle {
  if (todays?.day !== day) todays = { day, puzzle: composePuzzle(solverFor(STANDARD, Infinity), day) };
  return todays.puzzle;
}
