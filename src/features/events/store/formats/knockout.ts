import { inChunks } from "../../../../base/chunks.ts";
import {
  type Fixture,
  fixturesByEntrant,
  isRoundFinished,
  leftBehind,
  neverCame,
  opponentOf,
  type Pairing,
  type Placing,
  playedOf,
  progressOf,
  rank,
  type Tournament,
  type TournamentFormat,
  totalOf,
  wasPlayed,
} from "./format.ts";

/** The seeds in the order of the bracket, so that the best meet last. */
function bracketOrder(rounds: number): number[] {
  if (rounds === 0) return [0];
  return bracketOrder(rounds - 1).flatMap((seed) => [seed, 2 ** rounds - 1 - seed]);
}

/** Each entrant moves first once, the better seed in the first game. */
function gamesOf(ids: readonly number[], slot: number): Pairing[] {
  if (ids.length === 0) return [];
  return ids.length === 1
    ? [{ entrants: ids, slot }]
    : [
        { entrants: ids, slot },
        { entrants: ids.toReversed(), slot },
      ];
}

/**
 * The decider that a tie needs after its two games, if any. A tie in which neither scored had no-shows, and gets none.
 */
export function deciderOf(tie: readonly Fixture[]): Pairing | undefined {
  const [first, second] = tie;
  if (!first?.points || !second?.points) return undefined;
  const [one = 0, other = 0] = first.entrants.map((id) => totalOf([first, second], id));
  return one === other && one > 0 ? { entrants: second.entrants, slot: first.slot } : undefined;
}

/** The entrant who goes on from a tie. It is null if nobody does, and undefined until that is known. */
type Winner = number | null | undefined;

function winnerOf(tie: readonly Fixture[]): Winner {
  const games = tie.slice(0, deciderOf(tie) ? 3 : 2);
  const [better = null, worse] = tie[0]?.entrants ?? [];
  if (better === null || worse === undefined) return better;
  if (games.some(({ points }) => !points) || (deciderOf(tie) && games.length < 3)) return undefined;
  const [one, other] = [totalOf(games, better), totalOf(games, worse)];
  if (one + other > 0) return one < other ? worse : better;
  const came = [better, worse].filter((id) => games.every(({ absent }) => !absent.includes(id)));
  return came.length === 1 ? came[0] : null;
}

/** The ties of a round, in the order of the bracket. A place in it that has no games has an empty tie. */
export function tiesOf<Game extends Fixture>(fixtures: readonly Game[], round: number, rounds: number): Game[][] {
  const ties = Array.from({ length: 2 ** (rounds - round) }, (): Game[] => []);
  for (const fixture of fixtures) if (fixture.round === round) ties[fixture.slot]?.push(fixture);
  return ties;
}

/** The entrants of each tie in a round, the better seed first. A tie is undefined while it waits for an earlier tie. */
function fieldOf(tournament: Tournament, round: number): (number[] | undefined)[] {
  const seeds = new Map(tournament.entrants.map(({ id }, seed) => [id, seed]));
  const arrivals =
    round === 1
      ? bracketOrder(tournament.rounds).map((seed) => tournament.entrants[seed]?.id ?? null)
      : winnersOf(tournament, round - 1);
  return [...inChunks(arrivals, 2)].map((two) =>
    two.includes(undefined)
      ? undefined
      : two.filter((id) => typeof id === "number").sort((a, b) => Number(seeds.get(a)) - Number(seeds.get(b))),
  );
}

export function winnersOf(tournament: Tournament, round: number): Winner[] {
  if (round < 1) return [];
  const ties = tiesOf(tournament.fixtures, round, tournament.rounds);
  const field = ties.some((tie) => tie.length === 0) ? fieldOf(tournament, round) : [];
  return ties.map((tie, slot) => (tie.length > 0 || field[slot]?.length === 0 ? winnerOf(tie) : undefined));
}

/** What one round needs in order to agree with the results so far. */
export interface Repair<Game> {
  readonly remove: readonly Game[];
  readonly add: readonly Pairing[];
  /** The ties that have results, although other entrants should be in them. */
  readonly stuck: readonly Game[][];
}

/** Adds and removes deciders to match their ties' results, and pairs a tie again if its entrants have changed. */
export function repairOf<Game extends Fixture>(
  tournament: Tournament & { readonly fixtures: readonly Game[] },
  round: number,
): Repair<Game> {
  const field = fieldOf(tournament, round);
  const repair = { remove: [] as Game[], add: [] as Pairing[], stuck: [] as Game[][] };
  for (const [slot, tie] of tiesOf<Game>(tournament.fixtures, round, tournament.rounds).entries()) {
    const ids = field[slot] ?? [];
    if (round > 1 && String(tie[0]?.entrants.toSorted() ?? []) !== String(ids.toSorted())) {
      if (!tie.some(({ entrants, points }) => points && entrants.length > 1)) {
        repair.remove.push(...tie);
        repair.add.push(...gamesOf(ids, slot));
        continue;
      }
      repair.stuck.push(tie);
    }
    const decider = deciderOf(tie);
    if (decider && !tie[2]) repair.add.push(decider);
    else if (!decider && tie[2]) repair.remove.push(tie[2]);
  }
  return repair;
}

/** The entrants who won their latest tie. */
function throughOf(tournament: Tournament): Set<number> {
  const through = new Set<number>();
  for (let round = 1; round <= tournament.round; round++) {
    for (const fixture of tournament.fixtures)
      if (fixture.round === round) for (const id of fixture.entrants) through.delete(id);
    for (const id of winnersOf(tournament, round)) if (typeof id === "number") through.add(id);
  }
  return through;
}

/**
 * Ranks by the round reached, and in an unfinished tie by who is ahead. A bye or walkover counts only once its round is
 * finished, so an early end changes no rank.
 */
function standings(tournament: Tournament): Placing[] {
  const through = throughOf(tournament);
  const finished = isRoundFinished(tournament, tournament.round);
  return rank(
    Array.from(fixturesByEntrant(tournament), ([id, own]) => {
      const round = own.at(-1)?.round ?? 0;
      const tie = own.filter((fixture) => fixture.round === round);
      const earned = finished || round < tournament.round || tie.some(wasPlayed);
      const fate = through.has(id) ? (earned ? "through" : "in") : winnerOf(tie) === undefined ? "in" : "out";
      const came = fate !== "out" || !neverCame(tie, id);
      const games = tie.filter(wasPlayed);
      const lead =
        fate === "in" ? Math.sign(totalOf(games, id) - totalOf(games, (tie[0] && opponentOf(tie[0], id)) ?? id)) : 0;
      const keys = [Number(!neverCame(own, id)), progressOf(round, fate), Number(came), lead];
      return { id, points: neverCame(own, id) ? 0 : totalOf(own, id), played: playedOf(own, id), keys };
    }),
  );
}

export const knockout: TournamentFormat = {
  rules:
    "Each tie is two games, and both move first once. At 1-1 there is a decider: the lower seed moves first and must win it.",
  admitsLatecomers: false,
  rounds: (entrants) => Math.ceil(Math.log2(entrants)),
  pair: (tournament) => fieldOf(tournament, tournament.round + 1).flatMap((ids = [], slot) => gamesOf(ids, slot)),
  eliminated: (tournament) => leftBehind(tournament, [...throughOf(tournament)]),
  standings,
};
