import * as z from "zod/mini";
import type { DuelGame } from "../../features/matches/board.ts";
import type { MatchOptions } from "../../features/matches/store/records.ts";
import { onPane } from "../../runtime/canvas.ts";
import { Playback } from "../../runtime/playback.ts";
import { type Board, type BoardSize, formatMoves, LEAST_SIDE, MOST_SIDE, STANDARD } from "./board.ts";
import { connect4Board } from "./board-screen.ts";
import { findMistake } from "./bots/mistake.ts";
import { connect4Protocol } from "./bots/protocol.ts";
import { reviewScreen } from "./review-screen.ts";
import { connect4Rules } from "./rules.ts";
import { LEVELS } from "./solver/levels.ts";
import { computerMove, seriesMove } from "./solver/pool.ts";
import { drawMatch } from "./view.ts";

const side = {
  values: Array.from({ length: MOST_SIDE - LEAST_SIDE + 1 }, (_, index) => LEAST_SIDE + index),
  range: [LEAST_SIDE, MOST_SIDE],
} as const;

export function sizeOf({ rows = STANDARD.rows, columns = STANDARD.columns }: MatchOptions): BoardSize {
  return { rows: Number(rows), columns: Number(columns) };
}

export const connect4Game: DuelGame<Board, number> = {
  ...connect4Rules,
  game: "connect4",
  title: "Connect 4",
  help: [
    "Drop your pieces in turn. Four in a row, a column or a diagonal wins. The last move and the winning line are marked. There are hints against the computer, and none against a person.",
  ],
  options: {
    rows: { ...side, label: "Rows", description: "the board's height", default: STANDARD.rows },
    columns: { ...side, label: "Columns", description: "the board's width", default: STANDARD.columns },
  },
  describe: ({ rows, columns }) => `${columns}x${rows}`,
  moveShape: z.int().check(z.gte(0), z.lt(MOST_SIDE)),
  bareMoves: true,
  levels: LEVELS,
  agent(name, seat, seed, signal, betweenBots) {
    const level = LEVELS.find((one) => one === name);
    const move = betweenBots ? seriesMove : computerMove;
    return level && { choose: (board) => move(board, level, signal, 2 * seed + seat) };
  },
  protocol: connect4Protocol,
  historyFields: (moves, { rows, columns }) => ({
    rows,
    columns,
    moves: formatMoves(moves.filter((move) => typeof move === "number")),
  }),
  seatColors: ["red", "yellow"],
  ownFrame: true,
  draw: onPane((pane, theme, board, { names, outcome }) => drawMatch(pane, theme, { state: board, names, outcome })),
  board: connect4Board,
  findMistake: (session, replay, seat) => findMistake(session, new Playback(connect4Game, replay), seat),
  review: (screens, replay, watchReplay) =>
    screens.show(reviewScreen(new Playback(connect4Game, replay).seek(replay.duration).match, watchReplay)),
};
