import { causeOf, Failure } from "../../../base/failure.ts";
import type { Route } from "../../../base/route.ts";
import type { Tunnel } from "../../../base/tunnel.ts";

/** A GET or, with a body, a POST. `timeout` is in milliseconds. */
export interface BotRequest {
  readonly path: "" | "start" | "move" | "end";
  readonly body?: string;
  readonly timeout: number;
}

/** The bot's text, or a clause on what went wrong. `latency` is the bot's own time, without any wait in the arcade. */
export type Reply = { readonly latency: number } & (
  | { readonly text: string }
  | { readonly fault: string; readonly offline?: boolean }
);

/** A line for the terminal of a bot's owner. */
export interface BotReport {
  readonly text: string;
  readonly replay?: Route;
}

/** The way to a bot. Only one that a player has entered has an ID, and somebody to report to. */
export interface BotConnection {
  readonly id?: number;
  ask(request: BotRequest): Promise<Reply>;
  report?(report: BotReport): Promise<void>;
}

/** The arcade has lost its way to a bot, which is no fault of the bot's. */
export class Unreachable extends Failure {}

export async function replyOf(send: Tunnel, { path, body, timeout }: BotRequest): Promise<Reply> {
  const started = performance.now();
  const reply = await send(path, body, timeout).then(
    (text) => ({ text }),
    (error) => ({ fault: causeOf(error) }),
  );
  return { ...reply, latency: Math.min(timeout, performance.now() - started) };
}
