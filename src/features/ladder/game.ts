// Plays one game of a ladder, and stores it unless something happened that is no bot's doing.

import { yieldToEventLoop } from "../../base/time-slices.ts";
import { freshSeed } from "../../runtime/seed.ts";
import type { Services } from "../../session/services.ts";
import { type Contender, clientOf, finishedBotMatch, playBotMatch } from "../bots/bot-match.ts";
import type { BotEntry } from "../bots/hand-in.ts";
import { BotClient, greet } from "../bots/store/client.ts";
import { protocolOf } from "../bots/store/protocol.ts";
import { ladderOf } from "./ladders.ts";
import { recordLadderGame } from "./store/results.ts";
import type { Competitor } from "./store/standings.ts";
import type { TimeShare } from "./time-share.ts";

export interface Pairing {
  readonly game: BotEntry;
  /** By seat. `random` fills an empty one. */
  readonly seated: readonly (Competitor | undefined)[];
  readonly share: TimeShare;
  /** Throws if the game is no longer wanted. */
  check(): void;
}

function contenderOf(
  { bots }: Services,
  { game, share }: Pairing,
  competitor: Competitor | undefined,
  signal: AbortSignal,
): Contender {
  const { bot, name = "random" } = competitor ?? {};
  if (!bot) return name;
  const line = bots.lineTo(bot, signal, { owner: `player ${bot.ownerId}`, background: true });
  return new BotClient(name, share.of(line, signal), protocolOf(game.bots.definition).moveTime);
}

/**
 * Returns those who were away, which costs them nothing. A server's fault may come from its restart, or from a freeze of the
 * arcade. So it counts only if it comes again when the game is played once more.
 */
export async function playLadderGame(services: Services, pairing: Pairing, signal: AbortSignal): Promise<Competitor[]> {
  const { store } = services;
  const { game, seated, check } = pairing;
  const { bots: support } = game;
  const { terms } = support;
  const contenders = seated.map((competitor) => contenderOf(services, pairing, competitor, signal));
  const clients = contenders.map(clientOf);
  const servers = clients.map((client) => (client?.connection.sandboxed ? undefined : client));
  const absent = async (): Promise<Competitor[]> => {
    const faults = await Promise.all(servers.map((server) => server && greet(server.connection)));
    return seated.flatMap((competitor, seat) => (competitor && faults[seat] ? competitor : []));
  };
  const seed = freshSeed(support.definition);
  // A rung varies its games by itself, and one that has a book would think for minutes outside it.
  const opening = clients.every(Boolean) ? support.opening?.(terms, seed) : undefined;
  const between = async (): Promise<void> => {
    await yieldToEventLoop();
    check();
  };
  let away = await absent();
  for (let tries = 0; away.length === 0; tries++) {
    check();
    const { downtime } = store.clock;
    const match = await playBotMatch({ support, terms, contenders, seed, opening }, signal, between);
    if (servers.some((server) => server?.game.fault)) {
      away = await absent();
      if (away.length > 0 || tries === 0) continue;
      if (store.clock.downtime !== downtime) break;
    }
    const times = clients.map((client) => client?.game.latency ?? 0);
    await recordLadderGame(store, ladderOf(game), { seated, times, match: await finishedBotMatch(match, contenders) });
    break;
  }
  return away;
}
