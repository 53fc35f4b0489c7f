import type { RoomsGame } from "../../../features/matches/board.ts";
import { RACE } from "../../../features/matches/races.ts";
import { dailyChallenge } from "../../../features/solo/daily.ts";
import type { SoloConfig } from "../../../features/solo/solo-config.ts";
import { onPane } from "../../../runtime/canvas.ts";
import type { GameDefinition } from "../../../runtime/definition.ts";
import { settingOf } from "../../../runtime/options.ts";
import { coinfallGame, stepFor } from "../definition.ts";
import type { Step } from "../rules.ts";
import { rushBot } from "./bot.ts";
import { isFalling, rowOf, rushRules, type State } from "./rules.ts";
import { drawRush } from "./view.ts";

const HELP = [
  "You fall ever faster, and can move only one lane for each row, so choose your route early. A coin scores 1 and a gem 10.",
  "Landing on spikes costs one of your three lives, and a heart gives one back.",
];

export const rushGame: GameDefinition<State, Step> = {
  ...rushRules,
  game: coinfallGame.game,
  title: "Coinfall rush",
  moveShape: coinfallGame.moveShape,
  hints: { "←→": "steer" },
  help: HELP,
  key: (key, { fallers }, _cursor, seat) => (fallers[seat] && isFalling(fallers[seat]) ? stepFor(key) : undefined),
  draw: onPane(drawRush),
  verdict: (state) => ["GAME OVER", `You fell ${rowOf(state)} m`],
};

export const raceGame: RoomsGame<State, Step> = {
  ...rushGame,
  ...RACE,
  id: "coinfall-race",
  title: "Coinfall race",
  help: [
    ...HELP,
    "All fall down the same shaft, each with coins of their own, for up to two minutes. The best score wins.",
  ],
  hasFinished: ({ fallers }, seat) => !fallers[seat] || !isFalling(fallers[seat]),
  bot: rushBot,
};

export function rushRound(seed?: number): SoloConfig<unknown> {
  return { setup: {}, table: { game: rushGame.game, setting: settingOf(rushGame, "rush", {}, seed) }, seed };
}

export const dailyRush = dailyChallenge<unknown>(rushGame.game, () => ({ setup: {} }), "rush");
