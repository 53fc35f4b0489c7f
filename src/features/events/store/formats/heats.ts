import {
  type Fixture,
  fixturesByEntrant,
  leftBehind,
  neverCame,
  type Pairing,
  type Placing,
  pointsOf,
  progressOf,
  rank,
  type Tournament,
  type TournamentFormat,
  wasPlayed,
} from "./format.ts";

const GROUP = 8;

/** How many go on from each of that many groups. */
function placesIn(groups: number, size: number): number {
  return Math.max(Math.min(2, size >> 1), Math.floor(size / Math.max(1, groups)));
}

/** Those who go on from a round's finished groups, the winners first. Of equals, the better seed. Absentees never do. */
export function qualifiersOf({ entrants, fixtures, groupSize = GROUP }: Tournament, round: number): number[] {
  const groups = fixtures.filter((fixture) => fixture.round === round);
  const active = entrants.filter((entrant) => entrant.active).map(({ id }) => id);
  const ranked = (group: Fixture): number[] =>
    active
      .filter((id) => group.points && group.entrants.includes(id) && !group.absent.includes(id))
      .sort((a, b) => pointsOf(group, b) - pointsOf(group, a));
  const lists = groups.map(ranked);
  return Array.from({ length: placesIn(groups.length, groupSize) }, (_, place) =>
    lists.flatMap((list) => list[place] ?? []),
  ).flat();
}

function pair(tournament: Tournament): Pairing[] {
  const { round, fixtures, entrants, groupSize = GROUP } = tournament;
  if (fixtures.filter((fixture) => fixture.round === round).length === 1) return [];
  const field = round === 0 ? entrants.map(({ id }) => id) : qualifiersOf(tournament, round);
  if (field.length < 2) return [];
  const count = Math.ceil(field.length / groupSize);
  // Dealt back and forth, so that the groups are about as strong as each other.
  const groupOf = (index: number): number =>
    Math.floor(index / count) % 2 === 0 ? index % count : count - 1 - (index % count);
  return Array.from({ length: count }, (_, slot) => ({
    entrants: field.filter((_id, index) => groupOf(index) === slot),
    slot,
  }));
}

function rounds(entrants: number, size = GROUP): number {
  const groups = Math.ceil(entrants / size);
  return groups <= 1 ? 1 : 1 + rounds(groups * placesIn(groups, size), size);
}

/** A person may play a heat to which nobody else has come. A bot gets a walk-over, which is no game. */
function tookPlace(heat: Fixture): boolean {
  return wasPlayed(heat) || (heat.points !== null && typeof heat.replayId === "number");
}

/** By how far they got, and then by their score in the last heat that they finished. */
function standings(tournament: Tournament): Placing[] {
  const { fixtures, round } = tournament;
  const isFinal = fixtures.filter((fixture) => fixture.round === round).length === 1;
  const through = new Set(isFinal ? [] : qualifiersOf(tournament, round));
  return rank(
    Array.from(fixturesByEntrant(tournament), ([id, own]) => {
      const last = own.at(-1);
      const finished = own.findLast(({ points }) => points);
      const points = finished ? pointsOf(finished, id) : 0;
      const progress = progressOf(last?.round ?? 0, through.has(id) ? "through" : last?.points ? "out" : "in");
      const keys = [Number(!neverCame(own, id)), progress, Number(!last?.absent.includes(id)), points];
      return { id, points, played: own.filter((heat) => tookPlace(heat) && !heat.absent.includes(id)).length, keys };
    }),
  );
}

export const heats: TournamentFormat = {
  rules: "Each group plays one round. The best scores of each group go on, until one group is left for the final.",
  admitsLatecomers: false,
  rounds,
  pair,
  eliminated: (tournament) => leftBehind(tournament, qualifiersOf(tournament, tournament.round)),
  standings,
};
