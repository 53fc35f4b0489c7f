import * as z from "zod/mini";
import type { Mode } from "../../../features/catalog/mode.ts";
import { NAME_SHAPE } from "../../../features/catalog/mode.ts";
import type { BotGame } from "../../../features/matches/store/bot-match.ts";
import { HEADINGS } from "../field.ts";
import { battleRules, MAX_SNAKES, type Move, type Setup, SIDES, type State } from "./rules.ts";
import { RULESETS } from "./turn.ts";
import { drawBattle } from "./view.ts";

export const USUAL_SIDE = 11;
const side = z.int().check(z.gte(SIDES[0]), z.lte(SIDES[1]));

export const battleMode: Mode<Setup, State, Move> & BotGame<Setup, State, Move> = {
  rules: battleRules,
  setupShape: z.object({
    ruleset: z.enum(RULESETS),
    width: side,
    height: side,
    names: z.array(NAME_SHAPE).check(z.minLength(1), z.maxLength(MAX_SNAKES)),
  }),
  moveShape: z.tuple([z.int().check(z.gte(0), z.lt(MAX_SNAKES)), z.enum(HEADINGS)]),
  draw: drawBattle,
  // Terms are numbers, so the ruleset is given by its place in the list.
  setup: ({ ruleset = 0, width = USUAL_SIDE, height = USUAL_SIDE }, names) => ({
    ruleset: RULESETS[ruleset] ?? "standard",
    width,
    height,
    names,
  }),
  scores: (state) => state.survived,
};
