// A game tells most if it is between bots that are still uncertain and about equally strong.

import type { Random } from "../../game/api.ts";
import type { Competitor } from "./store/standings.ts";

/** In points of strength: how much closer a settled opponent must be, and one that is a game ahead. */
const SETTLED = 10;
const AHEAD = 0.3;

export function least<Item>(items: readonly Item[], costOf: (item: Item) => number): Item | undefined {
  const costs = items.map(costOf);
  return items[costs.indexOf(costs.reduce((a, b) => Math.min(a, b), Infinity))];
}

/** Up to `count` of the others. Each is near a strength that the competitor may well have. */
export function opponentsFor(
  own: Competitor,
  others: readonly Competitor[],
  count: number,
  random: Random,
): Competitor[] {
  const chosen: Competitor[] = [];
  while (chosen.length < count) {
    const target = own.mu + own.sigma * (random.int(2001) / 1000 - 1);
    const free = random.shuffle(others).filter((other) => other !== own && !chosen.includes(other));
    const next = least(
      free,
      ({ mu, due }) => Math.abs(mu - target) + (due === 0 ? SETTLED : AHEAD * Math.max(0, own.due - due)),
    );
    if (!next) break;
    chosen.push(next);
  }
  return chosen;
}
