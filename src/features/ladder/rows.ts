import type { Store } from "../../db/store.ts";
import type { BotEntry } from "../bots/hand-in.ts";
import { isRated } from "../bots/overview.ts";
import type { BotRecord } from "../bots/store/records.ts";
import { ladderOf } from "./ladders.ts";
import { rankingOf, type Standing, standingOf } from "./store/standings.ts";

/** The share of a bar that the lowest rating gets. */
const SHORTEST_BAR = 0.08;

export interface LadderRow extends Standing {
  /** A built-in bot has none. */
  readonly bot: BotRecord | undefined;
  /** The length of its bar, from 0 to 1. */
  readonly share: number;
}

/** The standings as the screen, the page and the big screen show them. */
export async function loadRows(store: Store, game: BotEntry, most?: number): Promise<LadderRow[]> {
  const ranking = await store.read((database) => rankingOf(database, ladderOf(game), most));
  const standings = ranking.map(standingOf);
  const ratings = standings.filter(isRated).map(({ rating }) => rating);
  const [low, high] = [Math.min(...ratings), Math.max(...ratings)];
  return standings.map((standing, index) => {
    const above = (standing.rating - low) / Math.max(1, high - low);
    const share = isRated(standing) ? SHORTEST_BAR + (1 - SHORTEST_BAR) * above : 0;
    return { ...standing, bot: ranking[index]?.bot, share };
  });
}
