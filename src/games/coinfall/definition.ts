import * as z from "zod/mini";
import { countOf } from "../../base/numbers.ts";
import { digest } from "../../features/maps/digest.ts";
import type { SoloConfig } from "../../features/solo/solo-config.ts";
import { onPane } from "../../runtime/canvas.ts";
import type { GameDefinition } from "../../runtime/definition.ts";
import { MAP_LIMITS } from "./coin-map.ts";
import { coinfallRules, type Setup, SPEEDS, type State, type Step } from "./rules.ts";
import { STARTER_MAPS } from "./starter-maps.ts";
import { drawCoinfall } from "./view.ts";

export function stepFor(key: string): Step | undefined {
  return /(^|\+)left$/.test(key) ? "L" : /(^|\+)right$/.test(key) ? "R" : undefined;
}

export const coinfallGame: GameDefinition<State, Step, Setup> = {
  ...coinfallRules,
  game: "coinfall",
  title: "Coinfall",
  setupShape: z.object({
    name: z.string().check(z.maxLength(1000)),
    lines: z.array(z.string()).check(z.maxLength(MAP_LIMITS.lines)),
    speed: z.enum(SPEEDS),
  }),
  moveShape: z.enum(["L", "R"]),
  draw: onPane(drawCoinfall),
  hints: { "←→": "move" },
  help: [
    "You are the V, and you are falling. Catch the coins, by dropping onto them or from the side.",
    "Each press moves you one column, as often as you can press. Scenery is never in the way.",
  ],
  key: stepFor,
  verdict: ({ taken, map }) => [
    taken.size === map.coins ? "GAME OVER: PERFECT!" : "GAME OVER",
    `${taken.size} of ${countOf(map.coins, "coin")} · ${Math.floor((100 * taken.size) / map.coins)}%`,
  ],
};

/** A map that is replaced starts a new score table, since its old scores were made on other coins. */
export function coinfallRound(setup: Setup): SoloConfig<Setup> {
  const tag = digest(setup.lines);
  const starter = STARTER_MAPS.some(({ name, lines }) => name === setup.name && digest(lines) === tag);
  const setting = `${setup.name}${starter ? "" : ` ${tag}`}${setup.speed === "normal" ? "" : `, ${setup.speed}`}`;
  return { setup, table: { game: "coinfall", setting, map: setup.name }, sudden: true };
}
