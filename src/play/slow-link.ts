// What a game that runs by the clock does about a slow link. The rules, the clock and the replay know nothing of it.
import type { Screens } from "../session/screens.ts";
import type { Hint } from "../ui/screen.ts";

/** From this round trip on, in milliseconds, a link is slow: at ten steps a second, half of all turns would come a step late. */
const SLOW = 50;
/** These bound what a player can get by answering late on purpose. */
const MAX_LEAD = 250;
const MAX_WAIT = 1000;

export const SLOW_LINK_HELP =
  "Your link is slow, so you are drawn ahead, where your key will find you. Turn when it looks right, and the picture follows a moment later. Settings can turn this off.";

/** The round trip, if it is slow, and else 0. */
export function delayOf({ roundTrip }: Screens): number {
  return roundTrip >= SLOW ? roundTrip : 0;
}

/** How much later a game starts, so that the player has seen the board for as long as anybody else. */
export function waitFor(screens: Screens): number {
  return Math.min(delayOf(screens), MAX_WAIT);
}

/** How far ahead of the game to draw. */
export function leadFor(screens: Screens): number {
  return screens.settings.drawAhead ? Math.min(delayOf(screens), MAX_LEAD) : 0;
}

export function linkHints(screens: Screens): Hint[] {
  const delay = delayOf(screens);
  return delay > 0 ? [[`${delay} ms`, "slow link"]] : [];
}
