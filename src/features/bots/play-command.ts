// `bot play`: a series between any bots, in any game.

import { UsageFailure } from "../../base/failure.ts";
import { formatTable } from "../../formats/table.ts";
import { leastSeats, mostSeats } from "../../runtime/definition.ts";
import type { Session } from "../../session/session.ts";
import { clientOf } from "./bot-match.ts";
import type { BotSupport } from "./bot-support.ts";
import { openBots } from "./open-bot.ts";
import { limitRemoteGames, playSeries, reportFaults } from "./series.ts";

const REMOTE_GAMES = 100;

export interface PlayOptions {
  readonly bot: readonly string[];
  readonly games: number;
  readonly seed: number;
  readonly timeout?: number;
  readonly json?: boolean;
}

export async function playBots(session: Session, support: BotSupport, options: PlayOptions): Promise<void> {
  const { console } = session;
  const { bot: wanted, games, seed, timeout, json } = options;
  const { definition, terms } = support;
  const [least, most] = [Math.max(2, leastSeats(definition)), mostSeats(definition)];
  if (wanted.length < least || wanted.length > most)
    throw new UsageFailure(
      `${definition.title} takes ${least === most ? least : `${least} to ${most}`} bots; its own are ${support.builtIn.join(", ")}.`,
    );
  limitRemoteGames(session, games, REMOTE_GAMES);
  const contenders = await openBots(session, support, wanted, timeout);
  // A file has no list of games, so the log of its last fault is printed here.
  const tracebacks = new Map<number, string>();
  const tallies = await playSeries(session, { support, terms, contenders, games, seed }, () => {
    for (const [index, bot] of contenders.map(clientOf).entries())
      if (bot?.log.traceback && !bot.connection.who) tracebacks.set(index, bot.log.traceback);
  });
  for (const traceback of tracebacks.values()) console.printError(traceback.trimEnd());
  reportFaults(session, contenders, tallies);
  if (json) return console.printJson(tallies);
  const rows = tallies.map(({ name, wins, draws, faults }) => [name, wins, draws, games - wins - draws, faults]);
  console.print(formatTable(["BOT", "WINS", "DRAWS", "LOSSES", "FAULTS"], rows));
}
