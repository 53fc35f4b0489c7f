import type { HttpBot } from "../../../features/bots/http-bot.ts";
import type { MatchOptions } from "../../../features/matches/store/records.ts";
import { playOut, stepAgents } from "../../../runtime/agent-pace.ts";
import type { Match } from "../../../runtime/match.ts";
import { battleOf } from "./agents.ts";

/** The bot gets an opponent, as it will in its games. */
export async function tryOut(terms: MatchOptions, bot: HttpBot, id: string, signal: AbortSignal): Promise<void> {
  const battle = battleOf(
    terms,
    [
      { name: bot.name, brain: bot },
      { name: "greedy", brain: "greedy" },
    ],
    0,
    signal,
    id,
  );
  await battle.tell("start");
  await stepAgents(battle);
  await battle.tell("end");
}

export async function playHeat(
  terms: MatchOptions,
  bots: readonly HttpBot[],
  seed: number,
  signal: AbortSignal,
): Promise<Match> {
  const battle = battleOf(
    terms,
    bots.map((brain) => ({ name: brain.name, brain })),
    seed,
    signal,
  );
  await playOut(battle);
  return battle;
}
