import * as z from "zod/mini";
import { FORFEIT_SHAPE, NAME_SHAPE } from "../../features/catalog/mode.ts";
import type { TurnMode } from "../../features/matches/turn-mode.ts";
import { formatMoves, LEAST_SIDE, MOST_SIDE, STANDARD } from "./board.ts";
import { connect4Board } from "./board-screen.ts";
import { seatBot } from "./bots/protocol.ts";
import { reviewScreen } from "./review-screen.ts";
import { connect4Rules, type Move, outcomeOf, type Setup, type State } from "./rules.ts";
import { LEVELS } from "./solver/levels.ts";
import { computerMove } from "./solver/pool.ts";
import { drawMatch } from "./view.ts";

const side = z.int().check(z.gte(LEAST_SIDE), z.lte(MOST_SIDE));

export const connect4Mode: TurnMode<Setup, State, Move> = {
  kind: "turn-based",
  game: "connect4",
  title: "Connect 4",
  rules: connect4Rules,
  usualTerms: { ...STANDARD },
  setupShape: z.object({
    rows: side,
    columns: side,
    clock: z.int().check(z.gte(0)),
    names: z.tuple([NAME_SHAPE, NAME_SHAPE]),
  }),
  moveShape: z.union([z.int().check(z.gte(0), z.lt(MOST_SIDE)), FORFEIT_SHAPE]),
  help: [
    "Drop your pieces in turn. Four in a row, a column or a diagonal wins. The last move and the winning line are marked. There are hints against the computer, and none against a person.",
  ],
  setup: ({ rows = STANDARD.rows, columns = STANDARD.columns, clock = 0 }, [first = "", second = ""]) => ({
    rows,
    columns,
    clock,
    names: [first, second],
  }),
  describe: ({ rows, columns, clock }) => `${columns}x${rows}, ${clock ? `${clock} s a move` : "no clock"}`,
  turn: (state) => state.board.turn,
  turnStart: (state) => state.turnStart,
  outcome: outcomeOf,
  forfeit: (seat, ending) => ({ ending, seat: seat === 0 ? 0 : 1 }),
  think: (bot, { board }, signal) => computerMove(board, LEVELS.find((level) => level === bot) ?? "medium", signal),
  seatBot,
  historyFields: (moves, { rows, columns }) => ({
    rows,
    columns,
    moves: formatMoves(moves.filter((move) => typeof move === "number")),
  }),
  draw: (pane, theme, state) => void drawMatch(pane, theme, state),
  pieceColors: ["#ff5f5f", "#ffd75f"],
  board: connect4Board,
  review: (screens, replay, watchReplay) => screens.show(reviewScreen(replay, watchReplay)),
};
