import { type BotSupport, eventTimeoutOption } from "../../../features/bots/bot-support.ts";
import { plainEvent } from "../../../features/events/event-game.ts";
import { connect4Game, sizeOf } from "../definition.ts";
import { LEVELS } from "../solver/levels.ts";
import { describeResult } from "./protocol.ts";

export const connect4Bots: BotSupport = {
  builtIn: LEVELS,
  starter: "connect4-bot.mjs",
  event: plainEvent(connect4Game, {}, () => [eventTimeoutOption()]),
  practice: (name) => `connect4 bot --bot ${name}`,
  tryOut: async (bot, id) => (await import("./game.ts")).tryOut(bot, id),
  async play(terms, bots, seed, signal) {
    const { openingOf, playGame } = await import("./game.ts");
    return playGame(sizeOf(terms), bots, openingOf(sizeOf(terms), seed), signal);
  },
  describeResult,
};
