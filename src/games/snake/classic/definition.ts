import * as z from "zod/mini";
import { formatClock } from "../../../base/numbers.ts";
import { digest } from "../../../features/maps/digest.ts";
import type { SoloConfig } from "../../../features/solo/solo-config.ts";
import { onPane } from "../../../runtime/canvas.ts";
import type { GameDefinition } from "../../../runtime/definition.ts";
import { observeClassic } from "../bots/observation.ts";
import { greedyPilot } from "../bots/simple.ts";
import { HEADINGS, type Heading, headingFor } from "../field.ts";
import { formatBoard, parseBoard } from "../formats/board.ts";
import { drawSolo } from "../view.ts";
import { BOARDS } from "./boards.ts";
import { classicRules, DEFAULT_BOARD, type Setup, type State, TICK } from "./rules.ts";

export const classicGame: GameDefinition<State, Heading, Setup> = {
  ...classicRules,
  game: "snake",
  title: "Snake",
  setupShape: z.object({ board: z.string(), grows: z.boolean() }),
  moveShape: z.enum(HEADINGS),
  draw: onPane((pane, theme, state, { best }) =>
    drawSolo(pane, theme, state, { food: state.food, figures: [["Best", best]] }),
  ),
  hints: { "←↑↓→": "steer" },
  help: [
    "Eat the fruit, and keep clear of the walls and your own body. Fill the board to win.",
    "Grass only changes your colour. A dotted edge leads to the opposite side. Quick turns are remembered and taken one a step.",
  ],
  chimes: true,
  key: headingFor,
  demo: (state) => greedyPilot().choose(observeClassic(state)),
  verdict: (state) => [
    state.outcome === "won" ? "YOU WIN!" : "GAME OVER",
    `Length ${state.body.length} · Time ${formatClock(state.steps * TICK)}`,
  ],
};

/** Checks the board. Each board, way of growing and chosen seed has a score table of its own. */
export function classicRound(grows: boolean, text: string = DEFAULT_BOARD, seed?: number): SoloConfig<Setup> {
  const board = formatBoard(parseBoard(text));
  const name = BOARDS.find((known) => known.board === board)?.name ?? `board ${digest([board])}`;
  const setting = [name, ...(grows ? [] : ["no growth"]), ...(seed === undefined ? [] : [`seed ${seed}`])].join(", ");
  return { setup: { board, grows }, table: { game: "snake", setting }, seed };
}
