import { Option } from "commander";
import { UsageFailure } from "../../../base/failure.ts";
import { type BotSupport, eventTimeoutOption } from "../../../features/bots/bot-support.ts";
import type { EventGame } from "../../../features/events/event-game.ts";
import type { MatchOptions } from "../../../features/matches/store/records.ts";
import { parseSize } from "../choice.ts";
import { battleGame, USUAL_SIDE } from "./definition.ts";
import { SIDES } from "./rules.ts";
import { RULESETS, type Ruleset } from "./turn.ts";

export interface BattleOptions {
  readonly rules: Ruleset;
  /** The board string of the walled board. */
  readonly size?: string;
}

export function rulesOption(): Option {
  return new Option("--rules <rules>", "which of Battlesnake's rulesets").choices(RULESETS).default("standard");
}

export function battleTerms({ rules, size = "" }: BattleOptions): MatchOptions {
  const [height = USUAL_SIDE, width = USUAL_SIDE] =
    /^B(\d+)x(\d+)/
      .exec(size)
      ?.slice(1)
      .map((side) => Number(side) - 2) ?? [];
  if (Math.min(width, height) < SIDES[0] || Math.max(width, height) > SIDES[1])
    throw new UsageFailure(`A battle's board is from ${SIDES[0]} to ${SIDES[1]} a side.`);
  return { ruleset: rules, width, height };
}

const event: EventGame<BattleOptions & { readonly timeout?: number }> = {
  id: "snake-battle",
  title: "Snake battle",
  options: () => [
    rulesOption(),
    new Option("--size <RxC>", "the board; 11x11 by default").argParser(parseSize),
    eventTimeoutOption(),
  ],
  prepare: async (_session, options) => ({
    definition: battleGame,
    setup: { ...battleTerms(options), timeout: options.timeout },
  }),
};

export const snakeBots: BotSupport = {
  definition: battleGame,
  builtIn: ["random", "greedy", "smart"],
  ratings: { random: 900, greedy: 1200, smart: 2100 },
  terms: battleTerms({ rules: "standard" }),
  starters: { server: "bot.mjs", python: "bots/snake.py", javascript: "bots/snake.mjs" },
  guide: {
    answer: '"up", "down", "left" or "right". Points have x and y from the bottom left, so up is y + 1.',
    state: {
      you: "Your own snake. Each of the board's snakes has the same fields.",
      "you.head": "The point of its head.",
      "you.body": "Its points, from head to tail.",
      "you.length": "Head to head, only the longer snake lives.",
      "you.health": "It falls by 1 each turn, and food brings it back to 100.",
      board: "All that is on the board.",
      "board.width": "How many columns it has.",
      "board.height": "How many rows it has.",
      "board.food": "The points that have food.",
      "board.hazards": "The points that harm a snake.",
      "board.snakes": "The living snakes, with yours among them.",
      turn: "How many turns have been played.",
    },
  },
  event,
  practice: (name) => `snake battle --bot ${name} --bot greedy --games 5`,
};
