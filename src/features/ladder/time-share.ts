// The sandbox runs one call at a time. A quick bot has no call waiting while its opponent moves, so slow bots would fill every
// such gap, and it would play at their pace.

import { sleep } from "../../base/abort.ts";
import type { BotConnection } from "../bots/store/connection.ts";

/** Milliseconds of a call that hold up the others: of the bot's own CPU time, or in all, as for loading its file. */
const LONG = { own: 20, all: 200 };

/** After a long call, a bot waits until each other game could have had as long. */
export class TimeShare {
  #lastAnswer = 0;

  constructor(readonly otherGames: () => number) {}

  of(line: BotConnection, signal: AbortSignal): BotConnection {
    if (!line.sandboxed) return line;
    return {
      ...line,
      ask: async (request) => {
        const asked = performance.now();
        const reply = await line.ask(request);
        const taken = performance.now() - Math.max(asked, this.#lastAnswer);
        this.#lastAnswer = performance.now();
        const wait = reply.latency > LONG.own || taken > LONG.all ? taken * this.otherGames() : 0;
        if (wait > 0) await sleep(wait, signal);
        return reply;
      },
    };
  }
}
