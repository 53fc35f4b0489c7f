// A round is a perfect matching of least cost, in a graph that has no edge where a rule would be broken. A bye is a game
// against one more vertex.
import blossom from "edmonds-blossom";
import { nextRandom, seedRandom } from "../../../../game/random.ts";
import { byBuchholz } from "./buchholz.ts";
import {
  type Competitor,
  type Fixture,
  fixturesByEntrant,
  missedLastGame,
  neverCame,
  opponentOf,
  type Pairing,
  type Tournament,
  type TournamentFormat,
  totalOf,
  wasPlayed,
} from "./format.ts";

const BYE = -1;
const MAX_IMBALANCE = 2;
/** While anybody sits out, a round waits until this many are connected. */
const QUORUM = 3;
/** Each player first gets edges only to this many of those below them, since matching takes cubic time on a dense graph. */
const REACH = 12;
/** If that fails, each player also gets an edge to every 16th of the rest, then to every 4th, and finally to all. */
const STRIDES = [Infinity, 16, 4, 1];
/** In a field this small, a greedy pairing can leave no legal pairing for a later round. */
const SMALL_FIELD = 12;
const LOOKAHEAD_STEPS = 200_000;
/**
 * A large field is matched in parts. It is split only where this many players on each side have equal points, so no
 * good pairing is lost.
 */
const EQUALS_AT_CUT = 20;
/** The cost of a third game in a row in one seat, or of a bye for somebody who has had a round without a game. */
const FLAW = 1e10;
/** The cost of a bye for somebody who is not connected. It is less than a flaw, and more than any gap in points. */
const ABSENT_BYE = 1e8;

interface Vertex {
  readonly id: number;
  readonly points: number;
  /** First moves less second moves. */
  balance: number;
  /** Their seat in each game so far: 1 for the first mover's, and -1 for the second's. */
  readonly seats: number[];
  readonly byeCost: number;
  readonly met: Set<number>;
}

type Pair = readonly [Vertex, Vertex];

/** Somebody who has forfeited their last game sits out until they are back. */
function sitsOut({ id, offline }: Competitor, lists: ReadonlyMap<number, Fixture[]>): boolean {
  return offline === true && missedLastGame(lists.get(id) ?? [], id);
}

/** The room may have lost its network, and then the few who are connected must not play the event out. */
function lacksPlayers(tournament: Tournament): boolean {
  const lists = fixturesByEntrant(tournament);
  const active = tournament.entrants.filter((entrant) => entrant.active);
  const away = active.filter((entrant) => sitsOut(entrant, lists));
  const lost = away.filter(({ id }) => !neverCame(lists.get(id) ?? [], id));
  const here = active.filter(({ offline }) => !offline);
  return away.length > 0 && here.length < Math.max(QUORUM, lost.length);
}

/** The leaders first, equals in a shuffled order, and the bye last. */
function verticesOf(tournament: Tournament): Vertex[] {
  const lists = fixturesByEntrant(tournament);
  const random = seedRandom(tournament.seed + tournament.round);
  const players = tournament.entrants
    .filter((entrant) => entrant.active && !sitsOut(entrant, lists))
    .map(({ id, offline }) => {
      const fixtures = lists.get(id) ?? [];
      const seats = fixtures.flatMap(({ entrants }) => (entrants.length === 1 ? [] : entrants[0] === id ? 1 : -1));
      const playedAll = fixtures.filter(wasPlayed).length === tournament.round;
      return {
        id,
        points: totalOf(fixtures, id),
        balance: seats.reduce<number>((sum, seat) => sum + seat, 0),
        seats,
        byeCost: (playedAll ? 0 : FLAW) + (offline ? ABSENT_BYE : 0),
        met: new Set(fixtures.map((fixture) => opponentOf(fixture, id) ?? BYE)),
        order: nextRandom(random),
      };
    })
    .sort((a, b) => b.points - a.points || a.order - b.order);
  const bye = {
    id: BYE,
    points: (players.at(-1)?.points ?? 0) - 1,
    balance: 0,
    seats: [],
    byeCost: 0,
    met: new Set<number>(),
  };
  return players.length % 2 === 0 ? players : [...players, bye];
}

/** `higher` comes before `lower` in the list of vertices. */
function mayMeet(higher: Vertex, lower: Vertex): boolean {
  return !higher.met.has(lower.id) && !(higher.balance === lower.balance && Math.abs(higher.balance) >= MAX_IMBALANCE);
}

/** The cost of giving the player that seat next. */
function seatCost({ balance, seats }: Vertex, seat: 1 | -1): number {
  if (Math.abs(balance + seat) > MAX_IMBALANCE) return Infinity;
  return seats.at(-1) === seat && seats.at(-2) === seat ? FLAW : 0;
}

function orderCost([first, second]: Pair): number {
  return seatCost(first, 1) + seatCost(second, -1);
}

/** If neither order has a flaw, whoever has had fewer first moves begins, or else whoever had the second seat last. */
function inMoveOrder([higher, lower]: Pair): Pair {
  if (lower.id === BYE) return [higher, lower];
  const preference =
    orderCost([higher, lower]) - orderCost([lower, higher]) ||
    higher.balance - lower.balance ||
    (higher.seats.at(-1) ?? -1);
  return preference < 0 ? [higher, lower] : [lower, higher];
}

function costOf(pair: Pair): number {
  const [higher, lower] = pair;
  const gap = 2 * (higher.points - lower.points);
  const flaws = lower.id === BYE ? higher.byeCost : orderCost(inMoveOrder(pair));
  return flaws + 1000 * gap * gap + (higher.balance * lower.balance > 0 ? 1 : 0);
}

function totalCost(pairs: readonly Pair[]): number {
  return pairs.reduce((sum, pair) => sum + costOf(pair), 0);
}

/** Whether a denser graph could give a round with fewer flaws. A flawed bye cannot be helped if every bye would be. */
function canImprove(vertices: readonly Vertex[], pairs: readonly Pair[]): boolean {
  const players = vertices.filter(({ id }) => id !== BYE);
  const unavoidable = players.length < vertices.length && players.every(({ byeCost }) => byeCost >= FLAW) ? FLAW : 0;
  return totalCost(pairs) >= unavoidable + FLAW;
}

function match(vertices: readonly Vertex[]): Pair[] | undefined {
  let best: Pair[] | undefined;
  for (const stride of STRIDES) {
    const edges = vertices.flatMap((higher, from) => {
      const below = [...vertices.keys()].slice(from + 1).filter((to) => mayMeet(higher, vertices[to] as Vertex));
      return below
        .filter((to, index) => index < REACH || (from + to) % stride === 0 || vertices[to]?.id === BYE)
        .map((to) => [from, to, costOf([higher, vertices[to] as Vertex])] as const);
    });
    const ceiling = edges.reduce((most, [, , cost]) => Math.max(most, cost), 0) + 1;
    const mates = blossom(
      edges.map(([from, to, cost]) => [from, to, 2 * (ceiling - cost)]),
      true,
    );
    const pairs = vertices.flatMap((higher, from): Pair[] =>
      (mates[from] ?? -1) > from ? [[higher, vertices[mates[from] ?? 0] as Vertex]] : [],
    );
    if (2 * pairs.length === vertices.length) best = pairs;
    if (best && !canImprove(vertices, best)) break;
  }
  return best;
}

function matchInParts(vertices: readonly Vertex[]): Pair[] | undefined {
  const parts: (readonly Vertex[])[] = [];
  let start = 0;
  for (let cut = 0; cut + EQUALS_AT_CUT <= vertices.length; cut += 2) {
    if (cut < start + 2 * EQUALS_AT_CUT) continue;
    if (vertices[cut - EQUALS_AT_CUT]?.points !== vertices[cut + EQUALS_AT_CUT - 1]?.points) continue;
    parts.push(vertices.slice(start, cut));
    start = cut;
  }
  if (start === 0) return match(vertices);
  const pairs = [...parts, vertices.slice(start)].flatMap((part) => match(part) ?? []);
  return 2 * pairs.length === vertices.length && !canImprove(vertices, pairs) ? pairs : match(vertices);
}

/** Every legal round, for as long as the budget lasts. */
function* roundsOf([first, ...rest]: readonly Vertex[], budget: { steps: number }): Generator<Pair[]> {
  if (!first) return yield [];
  for (const other of rest) {
    if (budget.steps-- < 0) return;
    if (!mayMeet(first, other)) continue;
    for (const pairs of roundsOf(
      rest.filter((one) => one !== other),
      budget,
    ))
      yield [[first, other], ...pairs];
  }
}

/** Whether that many rounds can follow this one. */
function leavesRoom(
  vertices: readonly Vertex[],
  pairs: readonly Pair[],
  rounds: number,
  budget: { steps: number },
): boolean {
  if (rounds === 0) return true;
  const games = pairs.map(inMoveOrder);
  const apply = (sign: 1 | -1): void => {
    for (const [first, second] of games) {
      first.met[sign > 0 ? "add" : "delete"](second.id);
      second.met[sign > 0 ? "add" : "delete"](first.id);
      if (second.id === BYE) continue;
      first.balance += sign;
      second.balance -= sign;
      if (sign > 0) {
        first.seats.push(1);
        second.seats.push(-1);
      } else for (const { seats } of [first, second]) seats.pop();
    }
  };
  apply(1);
  let found = false;
  for (const next of roundsOf(vertices, budget)) {
    found = leavesRoom(vertices, next, rounds - 1, budget);
    if (found) break;
  }
  apply(-1);
  return found;
}

function pair(tournament: Tournament): Pairing[] {
  const vertices = verticesOf(tournament);
  if (vertices.filter(({ id }) => id !== BYE).length < 2) return [];
  let pairs = matchInParts(vertices);
  const later = tournament.rounds - tournament.round - 1;
  if (pairs && vertices.length <= SMALL_FIELD && !leavesRoom(vertices, pairs, later, { steps: LOOKAHEAD_STEPS / 4 })) {
    const candidates = [...roundsOf(vertices, { steps: Infinity })].sort((a, b) => totalCost(a) - totalCost(b));
    const budget = { steps: LOOKAHEAD_STEPS };
    pairs = candidates.find((round) => leavesRoom(vertices, round, later, budget)) ?? pairs;
  }
  return (pairs ?? [])
    .map((game) => inMoveOrder(game).flatMap(({ id }) => (id === BYE ? [] : id)))
    .sort((a, b) => b.length - a.length)
    .map((entrants, slot) => ({ entrants, slot }));
}

export const swiss: TournamentFormat = {
  rules:
    "Each round, you meet somebody new with about your points. A win or a bye is 1 point and a draw half. Ties go by the sum of your opponents' points.",
  admitsLatecomers: true,
  rounds: (entrants) => Math.ceil(Math.log2(entrants)),
  lacksPlayers,
  pair,
  standings: byBuchholz,
};
