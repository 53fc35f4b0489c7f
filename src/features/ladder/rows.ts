import type { Store } from "../../db/store.ts";
import type { BotEntry } from "../bots/hand-in.ts";
import { isRated } from "../bots/overview.ts";
import { type BotRecord, botsOf } from "../bots/store/records.ts";
import { ladderOf } from "./ladders.ts";
import { type Standing, standingsOf } from "./store/standings.ts";

/** The share of a bar that the lowest rating gets. */
const SHORTEST_BAR = 0.08;

export interface LadderRow extends Standing {
  /** A built-in bot has none. */
  readonly bot: BotRecord | undefined;
  /** The length of its bar, from 0 to 1. */
  readonly share: number;
}

/** The standings as the screen, the page and the big screen show them. */
export function loadRows(store: Store, game: BotEntry): Promise<LadderRow[]> {
  return store.read(async (database) => {
    const standings = await standingsOf(database, ladderOf(game));
    const bots = new Map((await botsOf(database, game.id)).map((bot) => [bot.name, bot]));
    const ratings = standings.filter(isRated).map(({ rating }) => rating);
    const [low, high] = [Math.min(...ratings), Math.max(...ratings)];
    return standings.flatMap((standing) => {
      const bot = standing.owner === null ? undefined : bots.get(standing.name);
      const above = (standing.rating - low) / Math.max(1, high - low);
      const share = isRated(standing) ? SHORTEST_BAR + (1 - SHORTEST_BAR) * above : 0;
      // A bot may have gone between the two queries.
      return bot || standing.owner === null ? { ...standing, bot, share } : [];
    });
  });
}
