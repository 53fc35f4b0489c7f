// A format is pure: it sees entrants and games as numbers, and says who meets next and who stands where.

export interface Competitor {
  readonly id: number;
  /** False once they have left or been dropped. */
  readonly active: boolean;
  /** Whether they are not connected just now. Only pairing looks at it. */
  readonly offline?: boolean;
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
  /** The entrants who did not come to it. A game for two is then a forfeit. */
  readonly absent: readonly number[];
  readonly replayId?: number | null;
}

export interface Tournament {
  /** Best seed first, and latecomers last. */
  readonly entrants: readonly Competitor[];
  /** By round, and then in the order in which they were made. Those that an early end struck out stay open. */
  readonly fixtures: readonly Fixture[];
  /** The last round that has been paired, from 1. */
  readonly round: number;
  readonly rounds: number;
  readonly over: boolean;
  readonly seed: number;
  /** The most who play in one heat, if not eight. */
  readonly groupSize?: number;
}

export interface Placing {
  readonly id: number;
  /** Equals share a rank. */
  readonly rank: number;
  readonly points: number;
  /** Games with a result, without byes and forfeits. */
  readonly played: number;
  /** The format's own tie-break, if it shows one. */
  readonly tieBreak?: number;
}

export interface TournamentFormat {
  /** One or two sentences for the players. */
  readonly rules: string;
  readonly admitsLatecomers: boolean;
  /** How many rounds that many entrants play, unless the host says otherwise. */
  rounds(entrants: number, groupSize?: number): number;
  /** Whether so many entrants are away that the next round should wait for them. */
  lacksPlayers?(tournament: Tournament): boolean;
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

/** Whether it has a result that came from play, and is no bye or forfeit. */
export function wasPlayed({ entrants, points, absent }: Fixture): boolean {
  return points !== null && entrants.length - absent.length >= 2;
}

/** Whether the entrant forfeited the last game that they were expected at. */
export function missedLastGame(fixtures: readonly Fixture[], id: number): boolean {
  return fixtures.findLast(({ entrants, points }) => points && entrants.length > 1)?.absent.includes(id) ?? false;
}

/** Whether the entrant has missed a game and has come to none. They rank last, and their byes count for nothing. */
export function neverCame(fixtures: readonly Fixture[], id: number): boolean {
  const came = ({ entrants, points, absent }: Fixture): boolean =>
    !!points && entrants.length > 1 && !absent.includes(id);
  return !fixtures.some(came) && missedLastGame(fixtures, id);
}

export function isRoundFinished({ fixtures }: Pick<Tournament, "fixtures">, round: number): boolean {
  return fixtures.every((fixture) => fixture.round !== round || fixture.points);
}

/**
 * The games that count once the event is over. An early end strikes out the open games, and with them their round's
 * byes and forfeits, since those are points that nobody else had the chance to earn.
 */
export function countedAtEnd<Game extends Fixture>(fixtures: readonly Game[]): Game[] {
  const unfinished = new Set(fixtures.flatMap(({ round, points }) => (points ? [] : round)));
  return fixtures.filter((fixture) => !unfinished.has(fixture.round) || wasPlayed(fixture));
}

/** Those who have no open game, and are not among those who go on. */
export function leftBehind({ entrants, fixtures, round }: Tournament, through: readonly number[]): number[] {
  const staying = new Set([...through, ...fixtures.flatMap((fixture) => (fixture.points ? [] : fixture.entrants))]);
  return round === 0 ? [] : entrants.flatMap(({ id }) => (staying.has(id) ? [] : id));
}

export function totalOf(fixtures: readonly Fixture[], id: number): number {
  return fixtures.reduce((sum, fixture) => sum + pointsOf(fixture, id), 0);
}

export function playedOf(fixtures: readonly Fixture[], id: number): number {
  return fixtures.filter((fixture) => wasPlayed(fixture) && !fixture.absent.includes(id)).length;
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

/** What a format that all play to its end knows of one entrant. */
export interface ScoreCard {
  readonly id: number;
  readonly fixtures: readonly Fixture[];
  readonly points: number;
}

export function opponentOf({ entrants }: Fixture, id: number): number | undefined {
  return entrants[0] === id ? entrants[1] : entrants[0];
}

/** Each entrant's games that count, and their points. */
export function cardsOf(tournament: Tournament): ScoreCard[] {
  const fixtures = tournament.over ? countedAtEnd(tournament.fixtures) : tournament.fixtures;
  return Array.from(fixturesByEntrant({ ...tournament, fixtures }), ([id, own]) => ({
    id,
    fixtures: own,
    points: neverCame(own, id) ? 0 : totalOf(own, id),
  }));
}

/** By points. Of equals, one who has played comes before one who has not, and then the tie-break decides. */
export function byPoints(cards: readonly ScoreCard[], tieBreakOf: (card: ScoreCard) => number): Placing[] {
  return rank(
    cards.map((card) => {
      const { id, points, fixtures } = card;
      const played = playedOf(fixtures, id);
      const tieBreak = tieBreakOf(card);
      return { id, points, played, tieBreak, keys: [points, Math.sign(played), tieBreak] };
    }),
  );
}

/** How far somebody has got in a format that sends people home. Being still in a round is better than going out in it. */
export function progressOf(round: number, fate: "out" | "in" | "through"): number {
  return 2 * round + { out: -1, in: 0, through: 2 }[fate];
}
