import * as z from "zod/mini";
import { countOf } from "../../../base/numbers.ts";
import { onPane, PaneCanvas } from "../../../runtime/canvas.ts";
import type { GameDefinition } from "../../../runtime/definition.ts";
import { COLUMN_KEYS, STANDARD } from "../board.ts";
import { columnAreas, drawMatch } from "../view.ts";
import { FULL_SCORE, MISS_COST, type Move, movesLeft, type Puzzle, puzzleRules, type State } from "./rules.ts";

const column = z.int().check(z.gte(0), z.lt(STANDARD.columns));

function messageOf(state: State): string {
  const { board, pending, misses } = state;
  if (board.won) return "Solved!";
  if (pending) return pending.reply === undefined ? "That does not win in time" : "Right";
  return `Win in ${countOf(movesLeft(state), "move")}${misses > 0 ? ` · try ${misses + 1}` : ""}`;
}

export const puzzleGame: GameDefinition<State, Move, Puzzle> = {
  ...puzzleRules,
  game: "connect4",
  title: "Connect 4 puzzle",
  setupShape: z.object({
    position: z.string().check(z.maxLength(STANDARD.rows * STANDARD.columns)),
    length: z.int().check(z.gte(1)),
    replies: z.record(z.string(), column),
    misses: z.optional(z.int().check(z.gte(0))),
  }),
  moveShape: z.union([column, z.literal(["left", "right", "drop"])]),
  hints: { [`1-${STANDARD.columns}`]: "drop", "←→": "aim", Enter: "drop" },
  help: [
    `You can force a win in a few moves, and just one first move does it. A move that does not win in time takes you back to the start. A solution scores ${FULL_SCORE}, less ${MISS_COST} for each such move today. There is a new puzzle at midnight UTC, and those of the weekend are the longest.`,
  ],
  pad: { kind: "columns", count: STANDARD.columns },
  chimes: true,
  key(key) {
    if (key === "left" || key === "right") return key;
    if (key === "down" || key === "enter") return "drop";
    const index = key.length === 1 ? COLUMN_KEYS.indexOf(key) : -1;
    return index >= 0 && index < STANDARD.columns ? index : undefined;
  },
  verdict: ({ board, puzzle, misses }) => [
    board.won ? "Solved" : "Not solved",
    `A win in ${puzzle.length} · ${misses === 0 ? "at the first try" : `at try ${misses + 1}`}`,
  ],
  draw: onPane((pane, theme, state, { onClick }) => {
    const { board, puzzle, pending } = state;
    const names = puzzle.position.length % 2 === 0 ? ["You", "Defender"] : ["Defender", "You"];
    drawMatch(
      pane,
      theme,
      { state: board, names },
      { message: messageOf(state), aim: pending || board.won ? undefined : state.aim },
    );
    for (const [index, area] of columnAreas(pane, theme, board).entries()) onClick(new PaneCanvas(area, theme), index);
  }),
};
