import type { Awaitable } from "../base/awaitable.ts";
import type { BotFault } from "./log.ts";

/** Whatever plays a seat in place of a person: a bot of the game's, a search, or a player's bot. It only ever gets a view. */
export interface Agent<State = unknown, Move = unknown> {
  /** It looks at the game by itself, so no view need be fetched for it. */
  readonly blind?: boolean;
  start?(view: State, names: readonly string[]): Awaitable<unknown>;
  /** It throws an `AgentFault` to lose the match. Between ticks, it may return no move. */
  choose(view: State, names: readonly string[], legal: () => Awaitable<readonly Move[]>): Awaitable<Move | undefined>;
  end?(view: State, names: readonly string[]): Awaitable<unknown>;
}

export class AgentFault extends Error {
  constructor(readonly kind: BotFault) {
    super(`A bot lost by a fault: ${kind}.`);
  }
}
