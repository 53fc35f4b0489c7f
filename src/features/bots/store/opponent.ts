import type { MatchRecord } from "../../matches/store/records.ts";
import type { TurnMatch } from "../../matches/store/turn-match.ts";
import type { BotOpponent, TurnBased } from "../../matches/store/types.ts";
import { senderOf } from "../../people/store/mutes.ts";
import type { Bots } from "./bots.ts";
import { botById, refuseDuringContest } from "./records.ts";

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
  const { store } = bots;
  let opponent: BotOpponent | undefined;
  const callBot = async (): Promise<BotOpponent | undefined> => {
    const bot = await botById(store, own.bot_id ?? 0);
    if (!bot) return undefined;
    const challenger = await store.read((database) => senderOf(database, seats[1 - own.seat]?.player_id ?? 0));
    // A rematch, or a match that is taken up again, has not come through the lobby's check.
    await refuseDuringContest(store, bot, challenger.id);
    return type.seatBot?.(bots.visit(bot, challenger, signal), own.seat);
  };
  const think = async (_name: string, state: unknown): Promise<unknown> => {
    opponent ??= await callBot();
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
