import {
  byPoints,
  cardsOf,
  opponentOf,
  type Pairing,
  type Placing,
  pointsOf,
  type Tournament,
  type TournamentFormat,
} from "./format.ts";

/**
 * The circle method: one position is fixed while the others rotate. In an odd field the fixed position is empty, and
 * its opponent sits out.
 */
function pair({ entrants, round }: Tournament): Pairing[] {
  const turning = entrants.length - 1 + (entrants.length % 2);
  const at = (offset: number): number => (round + offset + turning) % turning;
  const games = Array.from({ length: (turning + 1) / 2 }, (_, step) => {
    const places = step === 0 ? [at(0), turning] : [at(step), at(-step)];
    return ((step === 0 ? round : step) % 2 === 0 ? places : places.reverse()).flatMap(
      (place) => entrants[place]?.id ?? [],
    );
  });
  return games.filter((ids) => ids.length === 2).map((ids, slot) => ({ entrants: ids, slot }));
}

/** The tie-break is Sonneborn-Berger. As the pairings are fixed, a forfeit counts in it like a game. */
function standings(tournament: Tournament): Placing[] {
  const cards = cardsOf(tournament);
  const totals = new Map<number | undefined, number>(cards.map(({ id, points }) => [id, points]));
  return byPoints(cards, ({ id, fixtures }) =>
    fixtures.reduce((sum, game) => sum + pointsOf(game, id) * (totals.get(opponentOf(game, id)) ?? 0), 0),
  );
}

export const roundRobin: TournamentFormat = {
  rules:
    "Everybody meets everybody once. A win is 1 point and a draw half. Ties go by the points of those whom you beat.",
  admitsLatecomers: false,
  rounds: (entrants) => entrants - 1 + (entrants % 2),
  pair,
  standings,
};
