// A bot that is an HTTP server. All games greet it, time it and count its faults in the same way.
import * as z from "zod/mini";
import { until } from "../base/abort.ts";
import { causeOf, Failure } from "../base/failure.ts";
import { quote } from "../base/text.ts";
import type { Session } from "../session/session.ts";

/** Milliseconds, unless `--timeout` says otherwise. */
export const ANSWER_TIME = 500;
/** A server that sleeps when idle needs longer for its first answer than for a move. */
const GREETING_TIME = 5000;
const INFO = z.object({ apiversion: z.literal(["1", 1]) });

/** How a bot's answers have been, over all its games. */
export interface Tally {
  moves: number;
  faults: number;
  /** Milliseconds, in all and for the last. */
  latency: number;
  lastLatency: number;
  /** What was wrong with the last bad answer, and which move that was. */
  fault?: { readonly cause: string; readonly move: number };
}

export function meanLatency({ latency, moves }: Tally): number {
  return Math.round((10 * latency) / (moves || 1)) / 10;
}

export function isBotAddress(text: string): boolean {
  return /^https?:\/\//.test(text) && URL.canParse(text);
}

function parseAnswer<T>(text: string, shape: z.ZodMiniType<T>, wanted: string): T {
  try {
    return z.parse(shape, JSON.parse(text));
  } catch {
    throw new Failure(`its answer ${quote(text.trim())} is not JSON with ${wanted}`);
  }
}

/** Sends a GET or, with a body, a POST, and gives the answer's text within that many milliseconds. */
type Ask = (path: string, body: string | undefined, timeout: number) => Promise<string>;

export class HttpBot {
  readonly tally: Tally = { moves: 0, faults: 0, latency: 0, lastLatency: 0 };

  private constructor(
    readonly ask: Ask,
    readonly timeout: number,
    readonly signal: AbortSignal,
  ) {}

  /** One that cannot be reached is a failure. */
  static async open({ principal, signal }: Session, url: URL, timeout: number): Promise<HttpBot> {
    const { http } = principal;
    if (!http) throw new Failure("Only somebody at the host's own command line can give a bot's address.");
    const ask: Ask = (path, body, patience) => {
      const address = new URL(url);
      address.pathname = `${url.pathname.replace(/\/$/, "")}/${path}`;
      return until(http(address, body, patience), signal);
    };
    try {
      parseAnswer(await ask("", undefined, GREETING_TIME), INFO, '"apiversion": "1"');
    } catch (error) {
      signal.throwIfAborted();
      throw new Failure(`Cannot use the bot at ${url.href}: ${causeOf(error)}.`);
    }
    return new HttpBot(ask, timeout, signal);
  }

  /** The answer is ignored. */
  async tell(path: "start" | "end", body: string): Promise<void> {
    await this.ask(path, body, this.timeout).catch(() => this.signal.throwIfAborted());
  }

  /** Returns nothing for a fault, which the tally then has. `wanted` says in words what the shape is. */
  async move<T>(body: string, shape: z.ZodMiniType<T>, wanted: string): Promise<T | undefined> {
    const { tally } = this;
    const started = performance.now();
    let answer: T | undefined;
    try {
      answer = parseAnswer(await this.ask("move", body, this.timeout), shape, wanted);
    } catch (error) {
      this.signal.throwIfAborted();
      tally.faults++;
      tally.fault = { cause: causeOf(error), move: tally.moves };
    }
    tally.moves++;
    tally.lastLatency = Math.min(this.timeout, Math.round(performance.now() - started));
    tally.latency += tally.lastLatency;
    return answer;
  }
}
