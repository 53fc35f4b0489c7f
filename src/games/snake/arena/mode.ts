import * as z from "zod/mini";
import type { Mode } from "../../../play/game.ts";
import { patchOn } from "../../../terminal/patch.ts";
import { HEADINGS } from "../field.ts";
import { Picture } from "./picture.ts";
import { arenaRules, type Move, SEATS, type Setup, type State } from "./rules.ts";
import { ArenaView } from "./view.ts";

export const MAX_SECONDS = 600;

const seat = z.int().check(z.gte(0), z.lt(SEATS));
const name = z.string().check(z.maxLength(200));

export const arenaMode: Mode<Setup, State, Move> = {
  rules: arenaRules,
  setupShape: z.object({
    seconds: z.int().check(z.gte(1), z.lte(MAX_SECONDS)),
    names: z.array(name).check(z.maxLength(SEATS)),
  }),
  moveShape: z.union([z.tuple([seat, z.enum(HEADINGS)]), z.object({ seat, name })]),
  draw: (pane, theme, state) => new ArenaView(new Picture(state), [], "", pane, theme).draw(patchOn(pane.grid)),
};
