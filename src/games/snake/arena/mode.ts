import * as z from "zod/mini";
import { countOf, formatClock } from "../../../base/numbers.ts";
import type { Mode } from "../../../features/catalog/mode.ts";
import { NAME_SHAPE } from "../../../features/catalog/mode.ts";
import { watchRound } from "../../../features/matches/live.ts";
import type { LiveMode } from "../../../features/matches/live-mode.ts";
import { patchOn } from "../../../terminal/patch.ts";
import { HEADINGS } from "../field.ts";
import { arenaScreen } from "./arena-screen.ts";
import { FILLER_NAMES, Filler } from "./filler.ts";
import { ArenaPicture, pictureOf } from "./picture.ts";
import { arenaRules, firstArenaRules, type Move, SEATS, type Setup, type State } from "./rules.ts";
import { ArenaView } from "./view.ts";

export const ROUND_SECONDS = 120;
export const MAX_SECONDS = 600;

const MOST_BOTS = SEATS - 1;

const seat = z.int().check(z.gte(0), z.lt(SEATS));

export const arenaMode: LiveMode<Setup, State, Move> = {
  kind: "real-time",
  game: "snake",
  title: "Snake arena",
  rules: arenaRules,
  setupShape: z.object({
    seconds: z.int().check(z.gte(1), z.lte(MAX_SECONDS)),
    names: z.array(NAME_SHAPE).check(z.maxLength(SEATS)),
  }),
  moveShape: z.union([z.tuple([seat, z.enum(HEADINGS)]), z.object({ seat, name: NAME_SHAPE })]),
  usualTerms: { seconds: ROUND_SECONDS },
  publicRoom: "arena",
  choices: [
    {
      term: "seconds",
      label: "Length",
      values: [30, 60, 120, 180, 300, MAX_SECONDS],
      usual: ROUND_SECONDS,
      show: (seconds) => formatClock(1000 * seconds),
    },
    {
      term: "bots",
      label: "Bots",
      values: [...Array(SEATS).keys()],
      usual: MOST_BOTS,
      show: (bots) => (bots === 0 ? "none" : `up to ${bots}`),
    },
  ],
  botNames: FILLER_NAMES,
  breakTime: 7000,
  setup: ({ seconds = ROUND_SECONDS }, names) => ({ seconds, names }),
  bot(seat, seed) {
    const filler = new Filler(seat, seed);
    return {
      choose(state) {
        const heading = filler.choose(state);
        return heading && [seat, heading];
      },
    };
  },
  takeSeat: (seat, name) => ({ seat, name }),
  scores: (state) => state.seats.map(({ score }) => score),
  table: ({ seconds, bots = MOST_BOTS }, listed) => ({
    game: "snake",
    setting: `arena${listed ? "" : ", private"}${seconds === ROUND_SECONDS ? "" : `, ${seconds} s`}${bots === MOST_BOTS ? "" : `, ${countOf(bots, "bot")}`}`,
  }),
  observe: (state) => pictureOf(state).update(),
  draw: (pane, theme, state) => new ArenaView(new ArenaPicture(state), [], "", pane, theme).draw(patchOn(pane.grid)),
  screen: (session, room, seats, title) =>
    arenaScreen(session, room, seats, (screens) => watchRound({ ...session, screens }, arenaMode, room), title),
};

export const firstArenaMode: Mode<Setup, State, Move> = {
  rules: firstArenaRules,
  setupShape: arenaMode.setupShape,
  moveShape: arenaMode.moveShape,
  draw: arenaMode.draw,
};
