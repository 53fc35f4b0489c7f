// In a Swiss or a round robin, two bots play their opening from both sides. The two games count as one result, so that a win
// and a bye are 1 point as they are between people.
import { type Fixture, type Pairing, totalOf } from "./formats/format.ts";

export function playsBothSides({ bots, format }: { readonly bots: number; readonly format: string }): boolean {
  return bots === 1 && (format === "swiss" || format === "round-robin");
}

export function gamesOf(pairing: Pairing): Pairing[] {
  return pairing.entrants.length === 1 ? [pairing] : [pairing, { ...pairing, entrants: pairing.entrants.toReversed() }];
}

/** The entrant with more points from the games wins. If neither has any, both were absent. */
function pointsFrom(games: readonly Fixture[], entrants: readonly number[]): readonly number[] | null {
  if (games.some(({ points }) => !points)) return null;
  const totals = entrants.map((id) => totalOf(games, id));
  const [one = 0, other] = totals;
  if (other === undefined) return totals;
  if (one === other) return one > 0 ? [0.5, 0.5] : [0, 0];
  return one > other ? [1, 0] : [0, 1];
}

/** The games of one pairing. A bye has one. */
type Pair<Game> = [Game, ...Game[]];

export function pairsOf<Game extends Fixture>(games: readonly Game[]): Pair<Game>[] {
  const pairs = new Map<string, Pair<Game>>();
  for (const game of games) {
    const key = `${game.round} ${game.slot}`;
    const earlier = pairs.get(key);
    pairs.set(key, earlier ? [...earlier, game] : [game]);
  }
  return [...pairs.values()];
}

/** The first game, carrying the result of both. An entrant counts as absent only if they missed both games. */
export function resultOf<Game extends Fixture>(pair: Pair<Game>): Game {
  const absent = pair[0].absent.filter((id) => pair.every((game) => game.absent.includes(id)));
  return { ...pair[0], points: pointsFrom(pair, pair[0].entrants), absent };
}
