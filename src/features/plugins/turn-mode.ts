import * as z from "zod/mini";
import { textWidth, truncate } from "../../base/text.ts";
import type { Seat, TurnGame } from "../../game/api.ts";
import type { Input } from "../../terminal/input.ts";
import { isClick } from "../../terminal/input.ts";
import type { Pane } from "../../terminal/pane.ts";
import { drawCentred } from "../../ui/frame.ts";
import type { Theme } from "../../ui/theme.ts";
import { FORFEIT_SHAPE, NAME_SHAPE } from "../catalog/mode.ts";
import { describeOutcome } from "../matches/store/types.ts";
import type { Board, BoardContext, Overlay, TurnMode } from "../matches/turn-mode.ts";
import { GameFault, type Guard, keyOf } from "./calls.ts";
import { COLORS } from "./canvas.ts";
import {
  outcomeOf,
  type Position,
  positionAfter,
  type TurnMove,
  type TurnSetup,
  type TurnState,
  turnOf,
  turnRules,
} from "./turn-rules.ts";
import { Viewer } from "./viewer.ts";

const MAX_WIDTH = 78;
const MAX_HEIGHT = 30;
const NAMES_WIDTH = 52;
const TALL = 23;

function positionOf<State>({ position }: TurnState<State, unknown>): Position<State> {
  if (position instanceof GameFault) throw position;
  return position;
}

/** Draws the names above and the message below, and returns the room between them. */
function drawSurround(
  window: Pane,
  theme: Theme,
  { seatColors = ["red", "yellow"] }: Pick<TurnGame, "seatColors">,
  state: TurnState<unknown, unknown>,
  { message, details }: Overlay,
): Pane {
  const pane = window.centred(MAX_WIDTH, MAX_HEIGHT);
  const names = pane.centred(NAMES_WIDTH, pane.height);
  // On a phone each name has a row, and the message two.
  const rows = pane.width < NAMES_WIDTH && pane.height >= TALL ? 2 : 1;
  const room = rows === 2 ? names.width : names.width >> 1;
  for (const seat of [0, 1] as const) {
    const toMove = !outcomeOf(state) && turnOf(state) === seat;
    const detail = details[seat] ? ` ${details[seat]}` : "";
    const name = truncate(state.setup.names[seat] ?? "", room - 2 - detail.length);
    const label = `${toMove ? "▸" : " "}${name}`;
    const x = seat === 0 ? 0 : names.width - textWidth(label + detail) - 1;
    const y = seat * (rows - 1);
    const end = names.text(x, y, label, { fg: theme[COLORS[seatColors[seat]]], bold: toMove });
    names.text(end, y, detail, { fg: theme.muted });
  }
  drawCentred(pane, pane.height - rows, message, { fg: theme.text, bold: true });
  return pane.inset(0, rows);
}

function boardOf<State, Move>(
  game: TurnGame<State, Move>,
  guard: Guard,
  { state, seat, canMove, play, say }: BoardContext<TurnState<State, Move>, TurnMove<Move>>,
): Board {
  const viewer = new Viewer(game, guard);
  const hints = Object.entries(game.hints ?? {});
  const moveFor = (input: Input): Move | undefined => {
    const { own, turn } = positionOf(state());
    if (input.type === "mouse") return isClick(input) ? viewer.moveForClick(input.x, input.y) : undefined;
    const key = keyOf(input, hints);
    return key === undefined ? undefined : viewer.moveForKey(key, own, turn);
  };
  return {
    hints,
    pad: { kind: game.pad ?? "arrows" },
    mouse: "clicks",
    input(input) {
      const move = canMove() ? moveFor(input) : undefined;
      if (move === undefined) return;
      const { seed, moves } = state();
      if (positionAfter(game, guard, seed, [...moves, move])) play({ after: moves.length, move });
      else say("That move is not allowed");
    },
    draw(pane, theme, overlay) {
      const { own } = positionOf(state());
      viewer.draw(drawSurround(pane, theme, game, state(), overlay), theme, own, seat() as Seat | undefined, canMove());
    },
  };
}

export function turnModeOf<State, Move>(
  game: TurnGame<State, Move>,
  guard: Guard,
): TurnMode<TurnSetup, TurnState<State, Move>, TurnMove<Move>> {
  const count = z.int().check(z.gte(0));
  return {
    kind: "turn-based",
    game: game.id,
    title: game.title,
    rules: turnRules(game, guard),
    usualTerms: { version: game.version },
    setupShape: z.object({ version: count, clock: count, names: z.tuple([NAME_SHAPE, NAME_SHAPE]) }),
    moveShape: z.union([
      z.object({ after: count, move: z.custom<Move>((move) => move !== undefined && move !== null) }),
      FORFEIT_SHAPE,
    ]),
    help: game.help ?? [game.tagline],
    setup: ({ version = game.version, clock = 0 }, [first = "", second = ""]) => ({
      version,
      clock,
      names: [first, second],
    }),
    describe: ({ clock }) => (clock ? `${clock} s a move` : "no clock"),
    turn: turnOf,
    turnStart: (state) => state.turnStart,
    outcome: outcomeOf,
    forfeit: (seat, ending) => ({ ending, seat }),
    board: (context) => boardOf(game, guard, context),
    draw(pane, theme, state) {
      const { own, turn } = positionOf(state);
      const { names } = state.setup;
      const outcome = outcomeOf(state);
      const message = outcome ? describeOutcome(outcome, names) : `${names[turn]} to move`;
      new Viewer(game, guard).draw(drawSurround(pane, theme, game, state, { message, details: [] }), theme, own);
    },
  };
}
