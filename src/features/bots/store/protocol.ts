// What a game sends to players' bots, and what they may answer.

import { createHash, randomUUID } from "node:crypto";
import { isDeepStrictEqual } from "node:util";
import * as z from "zod/mini";
import type { Agent } from "../../../runtime/agent.ts";
import type { GameDefinition } from "../../../runtime/definition.ts";
import { asStored } from "../../../runtime/log.ts";
import type { Match } from "../../../runtime/match.ts";
import { describeOutcome } from "../../../runtime/outcome.ts";
import { ANSWER_TIME, type BotClient, type Sitting } from "./client.ts";

export interface BotProtocol<State = unknown, Move = unknown> {
  /** Milliseconds for a move in the sandbox, on the ladder, and against a person. */
  readonly moveTime: number;
  /** For one match: makes the agent that asks a bot for the moves of a seat. */
  agents(match: Match<State, Move>): (bot: BotClient, seat: number) => Agent<State, Move>;
  /** How a finished game went for that seat, for the owner of its bot. */
  describeResult(match: Match<State, Move>, seat: number): string;
}

/** A game without a protocol of its own takes bots if it lists its legal moves. */
export type BotGame<State = unknown, Move = unknown> = GameDefinition<State, Move> & {
  readonly protocol?: BotProtocol<State, Move>;
};

export function describeResult({ names, outcome }: Match, seat: number): string {
  const verdict = outcome ? describeOutcome(outcome, names, seat) : "";
  const order = names.length === 2 ? `, moving ${seat === 0 ? "first" : "second"}` : "";
  return `Against ${names.toSpliced(seat, 1).join(", ")}${order}. ${verdict}`;
}

/** An answer is `{ move }` or the bare move. Between ticks, null is no move. */
function legalMove(legal: readonly unknown[], ticks: boolean): z.ZodMiniType<{ move: unknown }> {
  const isLegal = (move: unknown): boolean =>
    (ticks && move === null) || legal.some((one) => isDeepStrictEqual(one, move));
  const bare = z.pipe(
    z.custom(isLegal),
    z.transform((move) => ({ move })),
  );
  return z.union([bare, z.object({ move: z.custom(isLegal) })]);
}

const byLegalMoves: BotProtocol = {
  moveTime: ANSWER_TIME,
  agents: (match) => (bot, seat) => {
    const { clock: _clock, ...options } = match.setup as Record<string, unknown>;
    const request = (state: unknown, legal: readonly unknown[]): string => {
      const game = { id: bot.sitting.id, name: match.game.id, timeout: bot.timeout };
      return JSON.stringify({ game, options, seats: match.seats.length, you: seat, state, legal });
    };
    return {
      start: (view) => bot.tell("start", request(view, [])),
      async choose(view, _names, listLegal) {
        const legal = (await listLegal()).map(asStored);
        const ticks = !!match.game.tick;
        if (ticks && legal.length === 0) return undefined;
        const answer = await bot.move(request(view, legal), legalMove(legal, ticks), "move", 'from the list "legal"');
        return answer ? (answer.move ?? undefined) : bot.forfeit();
      },
      end: (view) => bot.tell("end", request(view, [])),
    };
  },
  describeResult,
};

export function protocolOf(game: BotGame): BotProtocol {
  return game.protocol ?? byLegalMoves;
}

/**
 * A bot's chance follows from the match's, which cannot be worked out from it. A server may have several games at once, so it
 * gets a `unique` ID. A file has only one, and gets an ID that follows from the seed, like all else that it sees.
 */
export function sittingFor({ connection }: BotClient, matchSeed: number, seat: number, unique: string): Sitting {
  const seed = createHash("sha256").update(`bot ${matchSeed} ${seat}`).digest().readUInt32BE();
  return { id: connection.sandboxed ? `game-${seed}` : unique, seed, now: () => 0 };
}

/** The agents of the bots in a match. */
export function agentsFor(
  match: Match,
  bots: readonly (BotClient | undefined)[],
  { id, now = () => match.time }: { readonly id?: string; readonly now?: () => number } = {},
): (Agent | undefined)[] {
  const agentOf = protocolOf(match.game).agents(match);
  const unique = randomUUID();
  return bots.map((bot, seat) => {
    if (!bot) return undefined;
    const sitting = sittingFor(bot, match.seed, seat, unique);
    bot.sitting = { ...sitting, id: id ?? sitting.id, now };
    return agentOf(bot, seat);
  });
}
