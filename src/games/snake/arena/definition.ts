import * as z from "zod/mini";
import { countOf, formatClock } from "../../../base/numbers.ts";
import type { RoomsGame } from "../../../features/matches/board.ts";
import { onPane } from "../../../runtime/canvas.ts";
import type { GameDefinition } from "../../../runtime/definition.ts";
import { patchOn } from "../../../terminal/patch.ts";
import type { Heading } from "../field.ts";
import { HEADINGS } from "../field.ts";
import { arenaBoard } from "./board.ts";
import { FILLER_NAMES, Filler, STROLLS } from "./filler.ts";
import { ArenaPicture } from "./picture.ts";
import { arenaRules, SEATS, type State } from "./rules.ts";
import { ArenaView } from "./view.ts";

export const ROUND_SECONDS = 120;
export const MAX_SECONDS = 600;
const MOST_BOTS = SEATS - 1;

export const arenaGame: RoomsGame<State, Heading> = {
  ...arenaRules,
  game: "snake",
  title: "Snake arena",
  options: {
    seconds: {
      label: "Length",
      description: "the length of a round",
      values: [30, 60, 120, 180, 300, MAX_SECONDS],
      default: ROUND_SECONDS,
      range: [1, MAX_SECONDS],
      show: (seconds) => formatClock(1000 * Number(seconds)),
    },
  },
  moveShape: z.enum(HEADINGS),
  movesWaitForTick: true,
  publicRoom: "arena",
  levels: ["filler"],
  botNames: FILLER_NAMES,
  agent: (_level, seat, seed) => new Filler(seat, seed, STROLLS[seat]),
  setting: ({ seconds, bots = MOST_BOTS }, listed) =>
    `arena${listed ? "" : ", private"}${seconds === ROUND_SECONDS ? "" : `, ${seconds} s`}${bots === MOST_BOTS ? "" : `, ${countOf(Number(bots), "bot")}`}`,
  draw: onPane((pane, theme, state, { names }) =>
    new ArenaView(new ArenaPicture(state, names), [], "", pane, theme).draw(patchOn(pane.grid)),
  ),
  board: arenaBoard,
};

/** Version 1 differs only in that no seat could be vacant. */
export const firstArenaGame: GameDefinition<State, Heading> = { ...arenaGame, version: 1 };
