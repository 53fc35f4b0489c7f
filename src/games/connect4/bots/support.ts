import { type BotSupport, eventTimeoutOption } from "../../../features/bots/bot-support.ts";
import { plainEvent } from "../../../features/events/event-game.ts";
import { STANDARD } from "../board.ts";
import { boardOptions } from "../commands.ts";
import { connect4Mode } from "../mode.ts";
import { LEVELS } from "../solver/levels.ts";

export const connect4Bots: BotSupport = {
  builtIn: LEVELS,
  starter: "connect4-bot.mjs",
  event: plainEvent({ id: "connect4", title: connect4Mode.title }, connect4Mode, () => [
    ...boardOptions(),
    eventTimeoutOption(),
  ]),
  practice: (name) => `connect4 bot --bot ${name}`,
  tryOut: async (bot, id) => (await import("./game.ts")).tryOut(bot, id),
  async play({ rows = STANDARD.rows, columns = STANDARD.columns }, bots, seed, signal) {
    const { openingOf, playGame } = await import("./game.ts");
    return playGame({ rows, columns }, bots, openingOf({ rows, columns }, seed), signal);
  },
};
