// Finds the bot that a command names: a built-in one, a player's, a file or an address.

import { basename } from "node:path";
import pLimit, { type LimitFunction } from "p-limit";
import { until } from "../../base/abort.ts";
import { Failure, UsageFailure } from "../../base/failure.ts";
import { quote } from "../../base/text.ts";
import type { Program } from "../../sandbox/sandbox.ts";
import type { Session } from "../../session/session.ts";
import { languageOf, readProgram } from "../code/program-file.ts";
import type { Contender } from "./bot-match.ts";
import type { BotSupport } from "./bot-support.ts";
import { type BotVisitor, shareOf } from "./store/bots.ts";
import { ANSWER_TIME, BotClient, greet, LONGEST_ANSWER_TIME } from "./store/client.ts";
import { type BotConnection, type BotRequest, isOffline, type Reply, replyOf } from "./store/connection.ts";
import { protocolOf } from "./store/protocol.ts";
import { type BotRecord, botNamed, mayRead, requireAvailable } from "./store/records.ts";
import { sandboxConnection } from "./store/sandbox-connection.ts";

/** By origin. A server with one thread can answer only one request, and on only one connection, at a time. */
const serverQueues = new Map<string, LimitFunction>();

/** A bot's time for a move, where none is given. */
export function usualTimeout({ definition }: BotSupport, sandboxed: boolean | undefined): number {
  return sandboxed ? protocolOf(definition).moveTime : ANSWER_TIME;
}

export function visitorOf({ principal }: Session): BotVisitor {
  return { id: principal.id, guest: principal.role === "guest", address: principal.limits?.address };
}

/** Code that is not stored. It uses the session's share of the sandbox. */
export function openProgram(
  session: Session,
  support: BotSupport,
  name: string,
  program: Program,
  timeout = usualTimeout(support, true),
): BotClient {
  const use = { owner: shareOf(visitorOf(session)) };
  const connection = sandboxConnection(session.services.bots.sandbox, async () => program, use, session.signal);
  return new BotClient(name, connection, timeout);
}

async function openAddress({ principal, signal }: Session, url: URL, timeout: number): Promise<BotClient> {
  const { http } = principal;
  if (!http)
    throw new Failure(
      "Only somebody at the host's own command line can give a bot's address; enter yours with \"bot enter\", and give its name.",
    );
  const send = (path: string, body: string | undefined, patience: number): Promise<string> => {
    const address = new URL(url);
    address.pathname = `${url.pathname.replace(/\/$/, "")}/${path}`;
    return http(address, body, patience);
  };
  const inTurn = serverQueues.get(url.origin) ?? pLimit(1);
  serverQueues.set(url.origin, inTurn);
  const connection: BotConnection = { ask: (request) => until(inTurn(replyOf, send, request), signal) };
  const fault = await greet(connection);
  if (fault) throw new Failure(`Cannot use the bot at ${url.href}: ${fault}.`);
  const name = `${url.host}${url.pathname}`.replace(/^localhost|^127\.0\.0\.1|\/$/g, "") || url.host;
  return new BotClient(name, connection, timeout);
}

async function openStored(session: Session, support: BotSupport, bot: BotRecord, given?: number): Promise<BotClient> {
  const { principal, signal } = session;
  const { store, bots } = session.services;
  const usual = usualTimeout(support, bot.revision > 0);
  const timeout = given ?? usual;
  if (bot.game !== support.definition.game) throw new UsageFailure(`The bot ${quote(bot.name)} plays ${bot.game}.`);
  if (timeout > LONGEST_ANSWER_TIME)
    throw new UsageFailure(`With an entered bot, --timeout can be at most ${LONGEST_ANSWER_TIME}.`);
  await requireAvailable(store, bot, principal.id);
  const trusted = bot.ownerId === principal.id || !principal.limited;
  // It would be blamed for being late, and a server would be sent new requests faster than it works off the old ones.
  if (!trusted && timeout < usual)
    throw new UsageFailure(`With another player's bot, --timeout must be at least ${usual}.`);
  const connection = trusted ? bots.lineTo(bot, signal) : bots.visit(bot, visitorOf(session), signal);
  const fault = await greet(connection);
  if (fault) throw new Failure(`Cannot use the bot ${quote(bot.name)}: ${fault}.`);
  const ask = async (request: BotRequest): Promise<Reply> => {
    const reply = await connection.ask(request);
    if (isOffline(reply) && request.path !== "end")
      throw new Failure(`The bot ${quote(bot.name)} has lost its connection, so its last game is not counted.`);
    return reply;
  };
  const secret = connection.sandboxed && !mayRead(principal, bot);
  return new BotClient(bot.name, { ...connection, ask, secret }, timeout);
}

/** One that cannot be reached is a failure. On one's own machine, a name with a program's ending is a file. */
export async function openBot(
  session: Session,
  support: BotSupport,
  given: string,
  timeout?: number,
): Promise<Contender> {
  const { principal, services } = session;
  if (support.builtIn.includes(given)) return given;
  if (/^https?:\/\//.test(given) && URL.canParse(given))
    return openAddress(session, new URL(given), timeout ?? ANSWER_TIME);
  const language = languageOf(given);
  const isFile = language && !principal.limited && (await principal.requireFiles().stampOf(given)) !== undefined;
  const bot = isFile ? undefined : await botNamed(services.store, given);
  if (bot) return openStored(session, support, bot, timeout);
  if (language && principal.limited)
    throw new UsageFailure(
      `The arcade cannot read your file ${quote(given)}; hand it in with "bot submit", and give its name.`,
    );
  if (language) {
    const program = await readProgram(await principal.requireFiles().open(given), language);
    return openProgram(session, support, basename(given), program, timeout);
  }
  const names = [...support.builtIn, 'a name from "arcade bot list"'].join(", ");
  throw new UsageFailure(
    `The bot ${quote(given)} is neither ${names} nor an address such as http://localhost:8000 or a file such as bot.py.`,
  );
}

export function openBots(
  session: Session,
  support: BotSupport,
  wanted: readonly string[],
  timeout?: number,
): Promise<Contender[]> {
  return Promise.all(wanted.map((given) => openBot(session, support, given, timeout)));
}
