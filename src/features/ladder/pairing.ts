// A game tells most if it is between bots that are still uncertain and about equally strong.

import type { Random } from "../../game/api.ts";
import { POINTS, RUNG_GAMES } from "./store/rating.ts";
import type { Competitor } from "./store/standings.ts";

/** How much closer a settled opponent must be than one who also needs the game. */
const SETTLED = 150 / POINTS;
/** A bot whose moves take more milliseconds than this in a game is slow. */
const SLOW_GAME = 1000;

export function isSlow({ pace }: Competitor): boolean {
  return pace > SLOW_GAME;
}

function gamesAgainst({ meetings }: Competitor, rung: Competitor): number {
  return meetings[rung.name]?.games ?? 0;
}

/** The first game is against the lowest rung, which is the quickest. Then come the two next to its rating. */
function rungDue(own: Competitor, rungs: readonly Competitor[]): Competitor | undefined {
  if (own.games === 0) return rungs[0];
  return [rungs.findLast(({ mu }) => mu < own.mu), rungs.find(({ mu }) => mu >= own.mu)]
    .filter((rung) => rung !== undefined)
    .filter((rung) => gamesAgainst(own, rung) < RUNG_GAMES)
    .sort((a, b) => Math.abs(a.mu - own.mu) - Math.abs(b.mu - own.mu))[0];
}

/** Nobody waits for a much slower bot, or learns from one that has hardly played. */
function suits(own: Competitor, other: Competitor): boolean {
  return !other.bot || (other.games >= RUNG_GAMES && other.pace <= Math.max(SLOW_GAME, 2 * own.pace));
}

/**
 * The next game of `own`, by seat, out of `all` who could play now. Each opponent is near a strength that it may well have.
 * A seat stays empty if there are too few.
 */
export function lineupFor(
  own: Competitor,
  all: readonly Competitor[],
  seats: number,
  random: Random,
): (Competitor | undefined)[] {
  const rungs = all.filter(({ bot }) => !bot);
  const nearest = (chosen: readonly (Competitor | undefined)[]): Competitor | undefined => {
    const target = own.mu + own.sigma * (random.int(2001) / 1000 - 1);
    const costOf = ({ mu, due }: Competitor): number => Math.abs(mu - target) + (due === 0 ? SETTLED : 0);
    const others = all.filter((other) => other !== own && !chosen.includes(other) && suits(own, other));
    return random.shuffle(others).sort((a, b) => costOf(a) - costOf(b))[0];
  };
  const first = rungDue(own, rungs) ?? nearest([]);
  const opponents = [first];
  while (opponents.length < seats - 1) opponents.push(nearest(opponents));
  // The seats take turns, also in its games against each rung.
  const turn = first && !first.bot ? gamesAgainst(own, first) : own.games;
  return opponents.toSpliced(turn % seats, 0, own);
}
