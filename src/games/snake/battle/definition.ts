import * as z from "zod/mini";
import { onPane } from "../../../runtime/canvas.ts";
import type { GameDefinition } from "../../../runtime/definition.ts";
import type { Heading } from "../field.ts";
import { HEADINGS } from "../field.ts";
import { battleRules, type Setup, SIDES, type State } from "./rules.ts";
import { RULESETS } from "./turn.ts";
import { drawBattle } from "./view.ts";

export const USUAL_SIDE = 11;
const side = z.int().check(z.gte(SIDES[0]), z.lte(SIDES[1]));

export const battleGame: GameDefinition<State, Heading, Setup> = {
  ...battleRules,
  game: "snake",
  title: "Snake battle",
  botsOnly: true,
  setupShape: z.object({ ruleset: z.enum(RULESETS), width: side, height: side }),
  moveShape: z.enum(HEADINGS),
  draw: onPane((pane, theme, state, { names }) => drawBattle(pane, theme, { ...state, names })),
};
