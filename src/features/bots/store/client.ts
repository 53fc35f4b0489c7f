// The arcade's side of a player's bot, whether that is a server or a file. All games time it and note its faults alike.

import * as z from "zod/mini";
import { countOf } from "../../../base/numbers.ts";
import type { Route } from "../../../base/route.ts";
import { quote } from "../../../base/text.ts";
import { AgentFault } from "../../../runtime/agent.ts";
import type { BotFault } from "../../../runtime/log.ts";
import { describeForfeit } from "../../../runtime/outcome.ts";
import type { BotConnection, BotRequest, Reply } from "./connection.ts";

/** Milliseconds, unless the game or `--timeout` says otherwise. */
export const ANSWER_TIME = 500;
/** For a bot that the arcade knows by name, since its other games wait meanwhile. */
export const LONGEST_ANSWER_TIME = 5000;
/** A server that sleeps when idle needs longer for its first answer than for a move. */
const GREETING_TIME = 5000;
const INFO = z.object({ apiversion: z.literal(["1", 1]) });

export interface Fault {
  readonly kind: BotFault;
  readonly message: string;
  /** Counts the bot's own moves from 1. */
  readonly move: number;
  readonly line: number | null;
}

/** What a bot printed while it chose one of its own moves, which it was asked for at that `time` of the match. */
export interface Printed {
  readonly move: number | "start" | "end";
  readonly time: number;
  readonly text: string;
}

/** What only a bot's owner, the host and moderators may read of a game. */
export interface BotLog {
  readonly output: Printed[];
  traceback: string;
}

/** How a bot's answers have been. */
export interface BotStats {
  moves: number;
  faults: number;
  /** Milliseconds: in all, for the last, and for the slowest. */
  latency: number;
  lastLatency: number;
  worstLatency: number;
  /** The last. */
  fault?: Fault;
}

/** What a bot's next game is to it. `now` gives the time of the match. */
export interface Sitting {
  readonly id: string;
  readonly seed: number;
  now(): number;
}

function emptyStats(): BotStats {
  return { moves: 0, faults: 0, latency: 0, lastLatency: 0, worstLatency: 0 };
}

export function meanLatency({ latency, moves }: BotStats): number {
  return Math.round((10 * latency) / (moves || 1)) / 10;
}

export function headingOf({ move }: Printed): string {
  return typeof move === "number" ? `Move ${move}` : move === "start" ? "Start" : "End";
}

export function describeFault({ message, line }: Pick<Fault, "message" | "line">): string {
  return `${line === null ? "" : `line ${line}: `}${message.replace(/\.$/, "")}`;
}

/** A fault's message and line can give away the source, so others are only told its kind. */
export function concealFault(fault: Fault): Fault {
  return { ...fault, message: `it ${describeForfeit(fault.kind)}`, line: null };
}

type Reading<T> = { readonly answer: T } | { readonly kind: BotFault; readonly fault: string };

/** An answer that is JSON but no move is illegal. Any other that came in time is an error. */
function readReply<T>(reply: Reply, timeout: number, shape: z.ZodMiniType<T>, wanted: string): Reading<T> {
  if ("fault" in reply) return { kind: reply.latency >= timeout - 1 ? "timeout" : "error", ...reply };
  const fault = `its answer ${quote(reply.text.trim())} is not ${wanted}`;
  try {
    const read = z.safeParse(shape, JSON.parse(reply.text));
    return read.success ? { answer: read.data } : { kind: "illegal", fault };
  } catch {
    return { kind: "error", fault };
  }
}

/** Returns a clause on what is wrong with the bot, if anything is. */
export async function greet(connection: BotConnection): Promise<string | undefined> {
  const reply = await connection.ask({ path: "", timeout: GREETING_TIME });
  const read = readReply(reply, GREETING_TIME, INFO, 'JSON with "apiversion": "1"');
  return "fault" in read ? read.fault : undefined;
}

/** It plays one game at a time. */
export class BotClient {
  /** Over all its games, for whoever has asked for them. */
  readonly stats = emptyStats();
  /** In its last game, for its owner. */
  game = emptyStats();
  log: BotLog = { output: [], traceback: "" };
  sitting: Sitting = { id: "", seed: 0, now: () => 0 };

  constructor(
    readonly name: string,
    readonly connection: BotConnection,
    readonly timeout: number,
  ) {}

  /** The answer is ignored. */
  async tell(path: "start" | "end", body: string): Promise<void> {
    if (path === "start") {
      this.game = emptyStats();
      this.log = { output: [], traceback: "" };
    }
    await this.#ask(path, path, body);
  }

  /** Returns nothing for a fault, which the stats then have. `wanted` says in words which moves are right. */
  async move<T>(body: string, shape: z.ZodMiniType<T>, field: string, wanted: string): Promise<T | undefined> {
    const move = this.game.moves + 1;
    const reply = await this.#ask("move", move, body);
    const form = this.connection.sandboxed ? `a ${field}` : `JSON with a "${field}"`;
    const read = readReply(reply, this.timeout, shape, `${form} ${wanted}`);
    for (const stats of [this.stats, this.game]) {
      if ("fault" in read) {
        stats.faults++;
        const fault = { kind: read.kind, message: read.fault, move, line: ("line" in reply && reply.line) || null };
        stats.fault = stats === this.stats && this.connection.secret ? concealFault(fault) : fault;
      }
      stats.moves++;
      stats.latency += reply.latency;
      stats.lastLatency = Math.round(reply.latency);
      stats.worstLatency = Math.max(stats.worstLatency, stats.lastLatency);
    }
    return "answer" in read ? read.answer : undefined;
  }

  /** Loses the game by its last fault. */
  forfeit(): never {
    throw new AgentFault(this.game.fault?.kind ?? "error");
  }

  /** Tells its owner the result of its last game, and how its answers were in that game. */
  async report(result: string, replay?: Route): Promise<void> {
    const { moves, faults, fault, worstLatency } = this.game;
    const speed = `${countOf(moves, "move")}, ${meanLatency(this.game)} ms each, ${worstLatency} ms at most`;
    const trouble = fault
      ? `${countOf(faults, "fault")}, ${faults > 1 ? "the last " : ""}on move ${fault.move}: ${fault.message}`
      : "no faults";
    await this.connection.report?.({ text: `${result}\n  ${speed}; ${trouble}.`, replay });
  }

  async #ask(path: BotRequest["path"], move: Printed["move"], body: string): Promise<Reply> {
    const { seed, now } = this.sitting;
    const time = now();
    const reply = await this.connection.ask({ path, body, timeout: this.timeout, ...(path === "start" && { seed }) });
    if (reply.output) this.log.output.push({ move, time, text: reply.output });
    if ("traceback" in reply && reply.traceback) this.log.traceback = reply.traceback;
    return reply;
  }
}
