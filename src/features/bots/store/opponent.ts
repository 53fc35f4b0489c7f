import type { Agent } from "../../../runtime/agent.ts";
import { AgentFault } from "../../../runtime/agent.ts";
import type { GameDefinition } from "../../../runtime/definition.ts";
import type { Match } from "../../../runtime/match.ts";
import type { MatchRecord } from "../../matches/store/records.ts";
import { senderOf } from "../../people/store/mutes.ts";
import type { Bots } from "./bots.ts";
import type { BotConnection } from "./connection.ts";
import { botById, refuseDuringContest } from "./records.ts";

/** An entered bot in a match against a person. */
export interface BotOpponent<State = unknown, Move = unknown> extends Agent<State, Move> {
  /** Tells its owner how the match went. */
  report(match: Match<State, Move>, replay: number | undefined): Promise<void>;
}

/** What a game adds so that people can challenge entered bots. */
export interface TakesEnteredBots<State = unknown, Move = unknown> {
  seatBot?(line: BotConnection, seat: number): BotOpponent<State, Move>;
}

/** The agent for the seat of an entered bot, if the match has one. It calls the bot when its first move is wanted. */
export function enteredOpponent(
  bots: Bots,
  game: GameDefinition & TakesEnteredBots,
  { seats }: MatchRecord,
  signal: AbortSignal,
): (Agent & { conclude(match: Match, record: MatchRecord): void }) | undefined {
  const own = seats.find(({ bot_id }) => bot_id !== null);
  const challengerId = own && seats[1 - own.seat]?.player_id;
  if (!own?.bot_id || !challengerId) return undefined;
  const { store } = bots;
  const { bot_id: botId, seat } = own;
  let opponent: BotOpponent | undefined;

  const call = async (): Promise<BotOpponent> => {
    const bot = await botById(store, botId);
    if (!bot || !game.seatBot) throw new AgentFault("offline");
    const challenger = await store.read((database) => senderOf(database, challengerId));
    // A rematch, or a match that is taken up again, has not come through the lobby's check.
    await refuseDuringContest(store, bot, challenger.id);
    return game.seatBot(bots.visit(bot, challenger, signal), seat);
  };
  return {
    async choose(view, names) {
      if (!opponent) {
        opponent = await call();
        await opponent.start?.(view, names);
      }
      return opponent.choose(view, names);
    },
    conclude(match, { replay_id }) {
      const told =
        opponent &&
        Promise.all([opponent.end?.(match.state, match.names), opponent.report(match, replay_id ?? undefined)]);
      told?.catch((error) => signal.aborted || store.logFault(error));
      opponent = undefined;
    },
  };
}
