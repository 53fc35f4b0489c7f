// The Swiss tie-break is Buchholz, the sum of the opponents' points. Rounds without a game count as in article 16 of
// FIDE's tie-break regulations (C.07), as they stand from March 2026.
import {
  byPoints,
  cardsOf,
  isRoundFinished,
  opponentOf,
  type Placing,
  type ScoreCard,
  type Tournament,
  wasPlayed,
} from "./format.ts";

/** An entrant's points as an opponent. Each unpaired round after their last attended round counts as a draw. */
function adjustedPoints({ id, fixtures, points }: ScoreCard, rounds: number): number {
  const lastSeen = fixtures.findLast(({ absent }) => !absent.includes(id))?.round ?? 0;
  const pairedSince = fixtures.filter(({ round }) => round > lastSeen && round <= rounds).length;
  return points + Math.max(0, rounds - lastSeen - pairedSince) / 2;
}

/**
 * An unplayed round counts as a game against an opponent with the player's own points. That value is capped at the real
 * opponent's points after a forfeit, and otherwise at a draw for each round.
 */
export function byBuchholz(tournament: Tournament): Placing[] {
  const finished = tournament.round - Number(!isRoundFinished(tournament, tournament.round));
  const cards = cardsOf(tournament);
  const worth = new Map<number | undefined, number>(cards.map((card) => [card.id, adjustedPoints(card, finished)]));
  return byPoints(cards, ({ id, fixtures, points }) => {
    let sum = 0;
    for (let round = 1; round <= tournament.round; round++) {
      const game = fixtures.find((fixture) => fixture.round === round);
      const opponent = (game && worth.get(opponentOf(game, id))) ?? finished / 2;
      if (game && wasPlayed(game)) sum += opponent;
      else if (round <= finished) sum += Math.min(points, opponent);
    }
    return sum;
  });
}
