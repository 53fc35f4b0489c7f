// Latency compensation for real-time games. It does not affect the rules, the clock or the replay.
import type { Hint } from "./screen.ts";

/**
 * The round trip in milliseconds from which a link is slow. At ten steps a second, half of all turns then come a step
 * late.
 */
const SLOW = 50;
/** These bound what a player can get by answering late on purpose. */
const MAX_LEAD = 250;
const MAX_WAIT = 1000;

export const SLOW_LINK_HELP =
  "Your link is slow, so you are drawn ahead, where your key will find you. Turn when it looks right, and the picture follows a moment later. Settings can turn this off.";

/** A player's connection, and whether they want to be drawn ahead. */
export interface Link {
  readonly roundTrip: number;
  readonly settings: { readonly drawAhead: boolean };
}

/** The round trip, if it is slow, and else 0. */
export function delayOf({ roundTrip }: Link): number {
  return roundTrip >= SLOW ? roundTrip : 0;
}

/** How much later a game starts, so that the player has seen the board for as long as anybody else. */
export function waitFor(link: Link): number {
  return Math.min(delayOf(link), MAX_WAIT);
}

/** How far ahead of the game to draw. */
export function leadFor(link: Link): number {
  return link.settings.drawAhead ? Math.min(delayOf(link), MAX_LEAD) : 0;
}

export function linkHints(link: Link): Hint[] {
  const delay = delayOf(link);
  return delay > 0 ? [[`${delay} ms`, "slow link"]] : [];
}
