import * as z from "zod/mini";
import { countOf, formatClock } from "../../../base/numbers.ts";
import { digest } from "../../../features/maps/digest.ts";
import type { SoloConfig } from "../../../features/solo/solo-config.ts";
import { onPane } from "../../../runtime/canvas.ts";
import type { GameDefinition } from "../../../runtime/definition.ts";
import { HEADINGS, type Heading, headingFor } from "../field.ts";
import { formatBoard, type TileMap } from "../formats/board.ts";
import { EFFECT_TIMES, KILL_POINTS, levelRules, MAX_ENEMIES, timeBonus } from "./rules.ts";
import type { Options, Setup, State } from "./state.ts";
import { drawLevel, SIGNS } from "./view.ts";

export const USUAL: Options = { speed: 10, growth: 1, foods: 1, enemies: 0, pickups: false };
export const BOUNDS = { speed: [1, 40], growth: [0, 50], foods: [1, 100], enemies: [0, MAX_ENEMIES] } as const;

const within = ([least, most]: readonly [number, number]): z.ZodMiniType<number> =>
  z.int().check(z.gte(least), z.lte(most));
const lasting = (kind: keyof typeof EFFECT_TIMES): string =>
  `${SIGNS[kind][0]}  ${kind}, ${EFFECT_TIMES[kind] / 1000} s:`;

const SCORING = `A fruit scores 1, and an enemy that you run into as a rainbow ${KILL_POINTS}. Clearing a level of the campaign adds 1 for every two seconds under two minutes.`;

/** The parts that add up to the score of a level with a goal. */
function scoreParts(state: State): string {
  const bonus = state.outcome === "won" ? timeBonus(state) : 0;
  const enemies = state.score - state.eaten - bonus;
  return [`Fruit ${state.eaten}`, ...(enemies > 0 ? [`Enemies ${enemies}`] : []), `Bonus ${bonus}`].join(" + ");
}

export const levelGame: GameDefinition<State, Heading, Setup> = {
  ...levelRules,
  game: "snake",
  title: "Snake",
  setupShape: z.object({
    board: z.string(),
    goal: within([0, 1e6]),
    speed: within(BOUNDS.speed),
    growth: within(BOUNDS.growth),
    foods: within(BOUNDS.foods),
    enemies: within(BOUNDS.enemies),
    pickups: z.boolean(),
  }),
  moveShape: z.enum(HEADINGS),
  draw: onPane(drawLevel),
  hints: { "←↑↓→": "steer" },
  help: [
    "Eat the fruit. On >> you are fast, on ~~ slow, and on // ice you cannot turn. XX is an enemy: it steals fruit, and is as deadly as a wall.",
    `${SIGNS.shrink[0]}  shrink: halves your length.   ${SIGNS.life[0]}  an extra life.`,
    `${lasting("ghost")} through walls and bodies. It never runs out inside one, or just before one.`,
    `${lasting("rainbow")} nothing harms you. Walls stop you, and an enemy that you run into scores ${KILL_POINTS}.`,
    `${lasting("twin")} a second snake goes your way, eats for you, and cannot crash.`,
    SCORING,
  ],
  chimes: true,
  key: headingFor,
  verdict: (state) => [
    state.outcome === "won" ? "YOU WIN!" : "GAME OVER",
    state.setup.goal > 0 ? scoreParts(state) : `Length ${state.body.length} · Time ${formatClock(state.time)}`,
  ],
};

/** Each level, set of options and chosen seed has a score table of its own. */
export function levelRound(
  name: string,
  level: TileMap,
  options: Options,
  seed?: number,
  stored = true,
): SoloConfig<Setup> {
  const { speed, growth, foods, enemies, pickups } = options;
  const board = formatBoard(level);
  const parts = [
    `level ${name} ${digest([board])}`,
    speed !== USUAL.speed && `speed ${speed}`,
    growth !== USUAL.growth && `growth ${growth}`,
    foods !== USUAL.foods && `${foods} foods`,
    enemies > 0 && countOf(enemies, "enemy", "enemies"),
    pickups && "pick-ups",
    seed !== undefined && `seed ${seed}`,
  ];
  return {
    setup: { board, goal: 0, speed, growth, foods, enemies, pickups },
    table: { game: "snake", setting: parts.filter(Boolean).join(", "), map: stored ? name : undefined },
    seed,
  };
}
