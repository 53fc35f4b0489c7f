// A bot that is an HTTP server. All games greet it, time it and count its faults in the same way.

import * as z from "zod/mini";
import { until } from "../../base/abort.ts";
import { Failure, UsageFailure } from "../../base/failure.ts";
import { countOf } from "../../base/numbers.ts";
import type { Route } from "../../base/route.ts";
import { quote } from "../../base/text.ts";
import type { BotFault, Occupant } from "../../runtime/log.ts";
import type { Session } from "../../session/session.ts";
import { type BotConnection, type Reply, replyOf } from "./store/connection.ts";
import { botNamed, requireAvailable } from "./store/records.ts";

/** Milliseconds, unless `--timeout` says otherwise. */
export const ANSWER_TIME = 500;
/** For a bot that a player has entered, since its other games wait meanwhile. */
export const LONGEST_ANSWER_TIME = 5000;
/** A server that sleeps when idle needs longer for its first answer than for a move. */
const GREETING_TIME = 5000;
const INFO = z.object({ apiversion: z.literal(["1", 1]) });

/** How a bot's answers have been. */
export interface BotStats {
  moves: number;
  faults: number;
  /** Milliseconds: in all, for the last, and for the slowest. */
  latency: number;
  lastLatency: number;
  worstLatency: number;
  /** What was wrong with the last bad answer, and which move that was. */
  fault?: { readonly kind: BotFault; readonly cause: string; readonly move: number };
}

function emptyStats(): BotStats {
  return { moves: 0, faults: 0, latency: 0, lastLatency: 0, worstLatency: 0 };
}

export function meanLatency({ latency, moves }: BotStats): number {
  return Math.round((10 * latency) / (moves || 1)) / 10;
}

function isBotAddress(text: string): boolean {
  return /^https?:\/\//.test(text) && URL.canParse(text);
}

function readReply<T>(reply: Reply, shape: z.ZodMiniType<T>, wanted: string): { answer?: T; fault?: string } {
  if ("fault" in reply) return reply;
  try {
    return { answer: z.parse(shape, JSON.parse(reply.text)) };
  } catch {
    return { fault: `its answer ${quote(reply.text.trim())} is not JSON with ${wanted}` };
  }
}

/** Returns a clause on what is wrong with the bot, if anything is. */
export async function greet(line: BotConnection): Promise<string | undefined> {
  return readReply(await line.ask({ path: "", timeout: GREETING_TIME }), INFO, '"apiversion": "1"').fault;
}

/** An answer that is JSON but no move is illegal. Any other that came in time is an error. */
function faultKind(reply: Reply, timeout: number): BotFault {
  if ("fault" in reply) return reply.offline ? "offline" : reply.latency >= timeout - 1 ? "timeout" : "error";
  try {
    JSON.parse(reply.text);
    return "illegal";
  } catch {
    return "error";
  }
}

export class HttpBot {
  /** Over all its games. */
  readonly stats = emptyStats();
  #game = emptyStats();

  constructor(
    readonly name: string,
    readonly line: BotConnection,
    readonly timeout: number,
  ) {}

  /** As it sits in a match. */
  get occupant(): Occupant {
    return { name: this.name, who: this.line.id === undefined ? undefined : { bot: this.line.id } };
  }

  /** The answer is ignored. */
  async tell(path: "start" | "end", body: string): Promise<void> {
    if (path === "start") this.#game = emptyStats();
    await this.line.ask({ path, body, timeout: this.timeout });
  }

  /** Returns nothing for a fault, which the stats then have. `wanted` says in words what the shape is. */
  async move<T>(body: string, shape: z.ZodMiniType<T>, wanted: string): Promise<T | undefined> {
    const reply = await this.line.ask({ path: "move", body, timeout: this.timeout });
    const { answer, fault } = readReply(reply, shape, wanted);
    for (const stats of [this.stats, this.#game]) {
      if (fault !== undefined) {
        stats.faults++;
        stats.fault = { kind: faultKind(reply, this.timeout), cause: fault, move: stats.moves };
      }
      stats.moves++;
      stats.latency += reply.latency;
      stats.lastLatency = Math.round(reply.latency);
      stats.worstLatency = Math.max(stats.worstLatency, stats.lastLatency);
    }
    return answer;
  }

  /** Tells its owner the result of its last game, and how its answers were in that game. */
  async report(result: string, replay?: Route): Promise<void> {
    const { moves, faults, fault, worstLatency } = this.#game;
    const speed = `${countOf(moves, "move")}, ${meanLatency(this.#game)} ms each, ${worstLatency} ms at most`;
    const trouble = fault
      ? `${countOf(faults, "fault")}, ${faults > 1 ? "the last " : ""}on move ${fault.move + 1}: ${fault.cause}`
      : "no faults";
    await this.line.report?.({ text: `${result}\n  ${speed}; ${trouble}.`, replay });
  }
}

async function openAddress({ principal, signal }: Session, url: URL, timeout: number): Promise<HttpBot> {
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
  const line: BotConnection = { ask: (request) => until(replyOf(send, request), signal) };
  const fault = await greet(line);
  if (fault) throw new Failure(`Cannot use the bot at ${url.href}: ${fault}.`);
  const name = `${url.host}${url.pathname}`.replace(/^localhost|^127\.0\.0\.1|\/$/g, "") || url.host;
  return new HttpBot(name, line, timeout);
}

/**
 * The bot at that address, or the one of that game that was entered under that name. One that cannot be reached is a failure.
 * `builtIn` has the other names that the caller would have taken.
 */
export async function openBot(
  session: Session,
  given: string,
  { game, timeout, builtIn = [] }: { game: string; timeout: number; builtIn?: readonly string[] },
): Promise<HttpBot> {
  if (isBotAddress(given)) return openAddress(session, new URL(given), timeout);
  const { principal, signal } = session;
  const { store, bots } = session.services;
  const bot = await botNamed(store, given);
  if (!bot) {
    const names = [...builtIn, 'a name from "arcade bot list"'].join(", ");
    throw new UsageFailure(`The bot ${quote(given)} is neither ${names} nor an address such as http://localhost:8000.`);
  }
  if (bot.game !== game) throw new UsageFailure(`The bot ${quote(bot.name)} plays ${bot.game}.`);
  if (timeout > LONGEST_ANSWER_TIME)
    throw new UsageFailure(`With an entered bot, --timeout can be at most ${LONGEST_ANSWER_TIME}.`);
  await requireAvailable(store, bot, principal.id);
  const visitor = { id: principal.id, guest: principal.role === "guest", address: principal.limits?.address };
  const trusted = bot.ownerId === principal.id || !principal.limited;
  // It would be sent new requests faster than it can work off the old ones.
  if (!trusted && timeout < ANSWER_TIME)
    throw new UsageFailure(`With another player's bot, --timeout must be at least ${ANSWER_TIME}.`);
  const line = trusted ? bots.lineTo(bot, signal) : bots.visit(bot, visitor, signal);
  const fault = await greet(line);
  if (fault) throw new Failure(`Cannot use the bot ${quote(bot.name)}: ${fault}.`);
  return new HttpBot(bot.name, line, timeout);
}
