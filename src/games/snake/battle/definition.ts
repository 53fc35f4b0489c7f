import * as z from "zod/mini";
import type { BotGame } from "../../../features/bots/store/protocol.ts";
import { onPane } from "../../../runtime/canvas.ts";
import type { GameDefinition } from "../../../runtime/definition.ts";
import type { BuiltIn } from "../bots/built-in.ts";
import { BUILT_IN } from "../bots/built-in.ts";
import type { Heading } from "../field.ts";
import { HEADINGS } from "../field.ts";
import { battleProtocol } from "./protocol.ts";
import { battleRules, firstState, type Setup, SIDES, type State } from "./rules.ts";
import { startPilot } from "./threads.ts";
import { RULESETS } from "./turn.ts";
import { drawBattle } from "./view.ts";

export const USUAL_SIDE = 11;
const side = z.int().check(z.gte(SIDES[0]), z.lte(SIDES[1]));

export const battleGame: GameDefinition<State, Heading, Setup> & BotGame<State, Heading> = {
  ...battleRules,
  game: "snake",
  title: "Snake battle",
  botsOnly: true,
  setupShape: z.object({ ruleset: z.enum(RULESETS), width: side, height: side }),
  moveShape: z.enum(HEADINGS),
  levels: BUILT_IN,
  agent(level, seat, seed, signal) {
    const pilot = startPilot(level as BuiltIn, seed + seat + 1, signal);
    return { choose: ({ ground, position }) => pilot(ground, position, seat) };
  },
  protocol: battleProtocol,
  draw: onPane((pane, theme, state, { names, forfeits }) => drawBattle(pane, theme, { ...state, names, forfeits })),
};

/** Version 1 differs only in that every snake started beside a food, also on a crowded board. */
export const firstBattleGame: GameDefinition<State, Heading, Setup> = {
  ...battleGame,
  version: 1,
  start: (_random, { seats, options, seed }) => firstState(options, seats, seed, true),
};
