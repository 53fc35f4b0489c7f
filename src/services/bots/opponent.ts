import type { MatchRecord } from "../matches/records.ts";
import type { TurnMatch } from "../matches/turn-match.ts";
import type { BotOpponent, TurnBased } from "../matches/types.ts";
import type { Bots } from "./bots.ts";
import { botById } from "./records.ts";

/** Makes a match. If one of its seats is an entered bot's, that bot thinks in place of the built-in one. */
export function withEnteredBot(
  bots: Bots,
  type: TurnBased,
  { seats }: MatchRecord,
  signal: AbortSignal,
  make: (type: TurnBased) => TurnMatch,
): TurnMatch {
  const own = seats.find(({ bot_id }) => bot_id !== null);
  if (!own) return make(type);
  const challenger = seats[1 - own.seat]?.player_id;
  let opponent: BotOpponent | undefined;
  const think = async (_name: string, state: unknown): Promise<unknown> => {
    const bot = opponent ? undefined : await botById(bots.store, own.bot_id ?? 0);
    if (bot) opponent = type.seatBot?.(bots.visit(bot, `player ${challenger}`, signal), own.seat);
    return opponent ? opponent.choose(state) : type.forfeit(own.seat, "left");
  };
  const match = make({ ...type, think });
  match.changes.add(() => {
    if (!match.outcome) return;
    opponent?.end(match.state, match.record.replay_id ?? undefined).catch(() => {});
    opponent = undefined;
  }, signal);
  return match;
}
