import {
  type Fixture,
  type Format,
  fixturesByEntrant,
  leftBehind,
  type Pairing,
  playedOf,
  pointsOf,
  rank,
  type Tournament,
} from "./format.ts";

const GROUP = 8;

/** How many go on from each of that many groups. */
function placesIn(groups: number): number {
  return Math.max(2, Math.floor(GROUP / Math.max(1, groups)));
}

/** Those who go on from a round, the winners of its groups first. Of equals, the better seed. */
export function qualifiersOf({ entrants, fixtures }: Tournament, round: number): number[] {
  const groups = fixtures.filter((fixture) => fixture.round === round);
  const active = entrants.filter((entrant) => entrant.active).map(({ id }) => id);
  const ranked = (group: Fixture): number[] =>
    active.filter((id) => group.entrants.includes(id)).sort((a, b) => pointsOf(group, b) - pointsOf(group, a));
  const lists = groups.map(ranked);
  return Array.from({ length: placesIn(groups.length) }, (_, place) =>
    lists.flatMap((list) => list[place] ?? []),
  ).flat();
}

function pair(tournament: Tournament): Pairing[] {
  const { round, fixtures, entrants } = tournament;
  if (fixtures.filter((fixture) => fixture.round === round).length === 1) return [];
  const field = round === 0 ? entrants.map(({ id }) => id) : qualifiersOf(tournament, round);
  const count = Math.ceil(field.length / GROUP);
  // Dealt back and forth, so that the groups are about as strong as each other.
  const groupOf = (index: number): number =>
    Math.floor(index / count) % 2 === 0 ? index % count : count - 1 - (index % count);
  return Array.from({ length: count }, (_, slot) => ({
    entrants: field.filter((_id, index) => groupOf(index) === slot),
    slot,
  }));
}

function rounds(entrants: number): number {
  const groups = Math.ceil(entrants / GROUP);
  return groups <= 1 ? 1 : 1 + rounds(groups * placesIn(groups));
}

export const heats: Format = {
  rules:
    "Groups of up to eight play one round each. The best scores of each group go on, until one group is left for the final.",
  admitsLatecomers: false,
  rounds,
  pair,
  eliminated: (tournament) => leftBehind(tournament, qualifiersOf(tournament, tournament.round)),
  standings: (tournament) =>
    rank(
      Array.from(fixturesByEntrant(tournament), ([id, fixtures]) => {
        const last = fixtures.at(-1);
        const points = last ? pointsOf(last, id) : 0;
        return { id, points, played: playedOf(fixtures), keys: [last?.round ?? 0, points] };
      }),
    ),
};
