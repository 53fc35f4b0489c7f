// A bot's file answers the same requests as a bot that is a server. Each "start" gets a new interpreter.

import { type Answer, type Program, type RunningBot, type Sandbox, SandboxLost } from "../../../sandbox/sandbox.ts";
import type { BotConnection, Reply } from "./connection.ts";

/** How often a game is played again because its sandbox was lost. */
const RETRIES = 5;

export interface SandboxUse {
  /** Whose share of the time it uses. */
  readonly owner: string;
  readonly background?: boolean;
}

/** Plays again if the sandbox is lost. */
export async function despiteLostSandbox<Result>(play: () => Promise<Result>): Promise<Result> {
  for (let tries = 0; ; tries++) {
    try {
      return await play();
    } catch (error) {
      if (!(error instanceof SandboxLost) || tries === RETRIES) throw error;
    }
  }
}

function replyOf({ output, time: latency, ...outcome }: Answer): Reply {
  if ("json" in outcome) return { text: outcome.json, output, latency };
  const { message, ...fault } = outcome.fault;
  return { ...fault, fault: message, output, latency };
}

/** `load` is called before each game. */
export function sandboxConnection(
  sandbox: Sandbox,
  load: () => Promise<Program>,
  use: SandboxUse,
  signal: AbortSignal,
): BotConnection {
  let game: { readonly bot: RunningBot; readonly over: AbortController; failure?: Reply } | undefined;
  const begin = async (seed: number): Promise<void> => {
    const program = await load();
    game?.over.abort();
    const over = new AbortController();
    signal.throwIfAborted();
    signal.addEventListener("abort", () => over.abort(signal.reason), { signal: over.signal });
    game = { bot: sandbox.open(program, { ...use, seed }, over.signal), over };
  };
  return {
    sandboxed: true,
    async ask({ path, body = "null", timeout, seed = 0 }) {
      if (path === "start") await begin(seed);
      const own = game;
      if (path === "" || !own) return { text: '{"apiversion":"1"}', latency: 0 };
      try {
        // After a fault, its code runs no more in that game.
        if (own.failure) return own.failure;
        const reply = replyOf(await own.bot.call(path, body, timeout));
        if ("fault" in reply) own.failure = { ...reply, output: "", latency: 0 };
        return reply;
      } finally {
        if (path === "end" || own.failure) own.over.abort();
      }
    },
  };
}
