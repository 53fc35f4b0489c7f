import { causeOf, Failure } from "../../../base/failure.ts";
import type { Route } from "../../../base/route.ts";
import type { Tunnel } from "../../../base/tunnel.ts";
import type { BotFault, Who } from "../../../runtime/log.ts";

/** A GET or, with a body, a POST. `timeout` is in milliseconds. */
export interface BotRequest {
  readonly path: "" | "start" | "move" | "end";
  readonly body?: string;
  readonly timeout: number;
  /** With "start", for the chance of a bot that was handed in. */
  readonly seed?: number;
}

/** What went wrong with a request. Only code in the sandbox has a line and a traceback. */
export interface BadReply {
  readonly fault: string;
  readonly kind?: BotFault;
  readonly line?: number | null;
  readonly traceback?: string;
}

/** `latency` is the bot's own time, without any wait in the arcade. `output` is what it printed meanwhile. */
export type Reply = { readonly latency: number; readonly output?: string } & ({ readonly text: string } | BadReply);

/** A line for the terminal of a bot's owner. */
export interface BotReport {
  readonly text: string;
  readonly replay?: Route;
}

/** The way to a bot. Only one that the arcade knows by name has a `who`. */
export interface BotConnection {
  readonly who?: Who;
  /** Whether it runs in the sandbox. */
  readonly sandboxed?: boolean;
  /** Whether whoever has asked for its games may not read its code. */
  readonly secret?: boolean;
  ask(request: BotRequest): Promise<Reply>;
  report?(report: BotReport): Promise<void>;
}

/** The arcade has lost its way to a bot, which is no fault of the bot's. */
export class Unreachable extends Failure {}

export function isOffline(reply: Reply): boolean {
  return "fault" in reply && reply.kind === "offline";
}

export async function replyOf(send: Tunnel, { path, body, timeout }: BotRequest): Promise<Reply> {
  const started = performance.now();
  const reply = await send(path, body, timeout).then(
    (text) => ({ text }),
    (error) => ({ fault: causeOf(error) }),
  );
  return { ...reply, latency: Math.min(timeout, performance.now() - started) };
}
