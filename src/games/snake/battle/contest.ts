import { setImmediate as nextTurn } from "node:timers/promises";
import type { PlayedRound } from "../../../features/bots/bot-support.ts";
import type { HttpBot } from "../../../features/bots/http-bot.ts";
import { BotMatch } from "../../../features/matches/store/bot-match.ts";
import type { MatchOptions } from "../../../features/matches/store/types.ts";
import { controllersOf } from "./controllers.ts";
import { battleMode } from "./mode.ts";
import { describeResult } from "./view.ts";

/** The bot gets an opponent, as it will in its games. */
export async function tryOut(terms: MatchOptions, bot: HttpBot, id: string, signal: AbortSignal): Promise<void> {
  const rival = { name: "greedy", choose: () => undefined };
  const controllers = controllersOf([{ name: bot.name, brain: bot }], 0, signal, id);
  const battle = new BotMatch(battleMode, terms, [...controllers, rival], 0);
  await battle.start();
  await battle.step();
  await battle.end();
}

export async function playHeat(
  terms: MatchOptions,
  bots: readonly HttpBot[],
  seed: number,
  signal: AbortSignal,
): Promise<PlayedRound> {
  const contestants = bots.map((brain) => ({ name: brain.name, brain }));
  const battle = new BotMatch(battleMode, terms, controllersOf(contestants, seed, signal), seed);
  for (await battle.start(); !battle.over; await nextTurn()) await battle.step();
  await battle.end();
  return { ...battle.round, results: bots.map((_bot, seat) => describeResult(battle.state, seat)) };
}
