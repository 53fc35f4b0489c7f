// A format is pure: it sees entrants and games as numbers, and says who meets next and who stands where.

export interface Competitor {
  readonly id: number;
  /** False once they have left or been dropped. */
  readonly active: boolean;
}

/** One game of an event. A bye has one entrant. */
export interface Pairing {
  /** First mover first. */
  readonly entrants: readonly number[];
  /** Its place in the round. The games of one knock-out tie share it. */
  readonly slot: number;
}

export interface Fixture extends Pairing {
  readonly round: number;
  /** Parallel to the entrants, and null while it is open. */
  readonly points: readonly number[] | null;
}

export interface Tournament {
  /** Best seed first, and latecomers last. */
  readonly entrants: readonly Competitor[];
  /** In the order in which they were made. */
  readonly fixtures: readonly Fixture[];
  /** The last round that has been paired, from 1. */
  readonly round: number;
  readonly rounds: number;
  readonly seed: number;
}

export interface Placing {
  readonly id: number;
  /** Equals share a rank. */
  readonly rank: number;
  readonly points: number;
  /** Games with a result, without byes. */
  readonly played: number;
  /** The format's own tie-break, if it shows one. */
  readonly tieBreak?: number;
}

export interface Format {
  /** One or two sentences for the players. */
  readonly rules: string;
  readonly admitsLatecomers: boolean;
  /** How many rounds that many entrants play, unless the host says otherwise. */
  rounds(entrants: number): number;
  /** The games of the next round, or none if there can be no other. */
  pair(tournament: Tournament): Pairing[];
  standings(tournament: Tournament): Placing[];
  /** In a format that not all play to its end, those who are known to go no further. */
  eliminated?(tournament: Tournament): number[];
}

export function pointsOf({ entrants, points }: Fixture, id: number): number {
  return points?.[entrants.indexOf(id)] ?? 0;
}

/** Each entrant's games, in order. */
export function fixturesByEntrant({ entrants, fixtures }: Tournament): Map<number, Fixture[]> {
  const lists = new Map(entrants.map(({ id }) => [id, [] as Fixture[]]));
  for (const fixture of fixtures) for (const id of fixture.entrants) lists.get(id)?.push(fixture);
  return lists;
}

/** Those who have no open game in the present round, and are not among those who go on from it. */
export function leftBehind(tournament: Tournament, through: readonly (number | undefined)[]): number[] {
  const { entrants, fixtures, round } = tournament;
  const open = fixtures.filter((fixture) => fixture.round === round && !fixture.points);
  const staying = new Set([...through, ...open.flatMap((fixture) => fixture.entrants)]);
  return round === 0 ? [] : entrants.flatMap(({ id }) => (staying.has(id) ? [] : id));
}

export function totalOf(fixtures: readonly Fixture[], id: number): number {
  return fixtures.reduce((sum, fixture) => sum + pointsOf(fixture, id), 0);
}

export function playedOf(fixtures: readonly Fixture[]): number {
  return fixtures.filter(({ entrants, points }) => points && entrants.length > 1).length;
}

/** Orders by the keys, the highest first, and then as given. */
export function rank(rows: readonly (Omit<Placing, "rank"> & { readonly keys: readonly number[] })[]): Placing[] {
  const compare = (a: readonly number[], b: readonly number[]): number =>
    a.reduce((order, key, index) => order || (b[index] ?? 0) - key, 0);
  const sorted = rows.toSorted((a, b) => compare(a.keys, b.keys));
  let shared = 0;
  return sorted.map(({ keys, ...row }, index) => {
    if (index === 0 || compare(sorted[index - 1]?.keys ?? [], keys) !== 0) shared = index + 1;
    return { ...row, rank: shared };
  });
}

/** By points, and then by a sum over one's games of what `weigh` gives for each opponent's total. */
export function byPoints(
  tournament: Tournament,
  weigh: (opponentTotal: number, ownPoints: number) => number,
): Placing[] {
  const lists = fixturesByEntrant(tournament);
  const totals = new Map(Array.from(lists, ([id, fixtures]) => [id, totalOf(fixtures, id)]));
  return rank(
    Array.from(lists, ([id, fixtures]) => {
      const points = totals.get(id) ?? 0;
      let tieBreak = 0;
      for (const fixture of fixtures) {
        const opponent = fixture.entrants.find((other) => other !== id);
        if (opponent !== undefined && fixture.points)
          tieBreak += weigh(totals.get(opponent) ?? 0, pointsOf(fixture, id));
      }
      return { id, points, played: playedOf(fixtures), tieBreak, keys: [points, tieBreak] };
    }),
  );
}
