// One game between bots of any kind.

import { yieldToEventLoop } from "../../base/time-slices.ts";
import { MOVE_TIME, playOut, stepAgents } from "../../runtime/agent-pace.ts";
import { isDuel, leastSeats } from "../../runtime/definition.ts";
import type { Occupant } from "../../runtime/log.ts";
import { Match } from "../../runtime/match.ts";
import { type FinishedMatch, finishedMatchOf } from "../matches/store/finished-match.ts";
import { computerName, type MatchOptions } from "../matches/store/records.ts";
import type { BotSupport } from "./bot-support.ts";
import type { BotClient } from "./store/client.ts";
import { packLog } from "./store/logs.ts";
import { agentsFor } from "./store/protocol.ts";
import { despiteLostSandbox } from "./store/sandbox-connection.ts";

/** A built-in bot by its name, or a player's. */
export type Contender = string | BotClient;

export interface Lineup {
  readonly support: BotSupport;
  readonly terms: MatchOptions;
  /** By seat. */
  readonly contenders: readonly Contender[];
  readonly seed: number;
  /** By default, today. */
  readonly date?: number;
  readonly opening?: readonly unknown[];
  /** What the bots are told that the game is called. */
  readonly id?: string;
}

export function clientOf(contender: Contender | undefined): BotClient | undefined {
  return typeof contender === "object" ? contender : undefined;
}

/** The second of one name is "NAME 2". */
export function namesOf(contenders: readonly Contender[]): string[] {
  const names = new Set<string>();
  for (const contender of contenders) {
    const own = typeof contender === "string" ? contender : contender.name;
    let name = own;
    for (let count = 2; names.has(name); count++) name = `${own} ${count}`;
    names.add(name);
  }
  return [...names];
}

function occupantsOf({ support, contenders }: Lineup): Occupant[] {
  const names = namesOf(contenders);
  return contenders.map((contender, seat) => {
    const name = names[seat] ?? "";
    if (typeof contender === "string")
      return isDuel(support.definition) ? { name: computerName(contender), level: contender } : { name };
    const { who } = contender.connection;
    const twin = contenders.slice(0, seat).filter((other) => clientOf(other)?.connection.who?.bot === who?.bot).length;
    return { name, who: who && twin > 0 ? { ...who, twin: twin + 1 } : who };
  });
}

/** A match with an agent in each seat. */
export function botMatch(lineup: Lineup, signal: AbortSignal): Match {
  const { support, terms, contenders, seed, date, id } = lineup;
  const match = new Match(support.definition, { setup: terms, seed, date, seats: occupantsOf(lineup) });
  match.agents.push(...agentsFor(match, contenders.map(clientOf), { id }));
  for (const [seat, level] of contenders.entries())
    if (typeof level === "string") match.seatBot(seat, level, seed, signal, true);
  return match;
}

/** Plays as fast as the bots answer. `between` is awaited after each step. */
export function playBotMatch(lineup: Lineup, signal: AbortSignal, between?: () => Promise<unknown>): Promise<Match> {
  return despiteLostSandbox(async () => {
    const match = botMatch(lineup, signal);
    for (const move of lineup.opening ?? []) await match.apply(match.time + MOVE_TIME, { seat: undefined, move });
    await playOut(match, async () => {
      signal.throwIfAborted();
      await (between ?? yieldToEventLoop)();
    });
    return match;
  });
}

/** Asks for a bot's first move in a game against `random`, between its start and its end. Its stats tell how that went. */
export function tryOut(support: BotSupport, bot: BotClient, signal: AbortSignal): Promise<void> {
  const others = new Array<string>(Math.max(2, leastSeats(support.definition)) - 1).fill("random");
  const lineup = { support, terms: support.terms, contenders: [bot, ...others], seed: 0, id: "trial" };
  return despiteLostSandbox(async () => {
    const match = botMatch(lineup, signal);
    await match.tell("start");
    for (let steps = 0; !match.outcome && bot.game.moves === 0 && steps < 1000; steps++) await stepAgents(match);
    await match.tell("end");
  });
}

/** With the logs of its players' bots, ready to be stored. */
export async function finishedBotMatch(match: Match, contenders: readonly Contender[]): Promise<FinishedMatch> {
  const logs = contenders.map((one, seat) => (typeof one === "string" ? undefined : packLog(one, seat)));
  return { ...finishedMatchOf(match), logs: (await Promise.all(logs)).filter((log) => log !== undefined) };
}
