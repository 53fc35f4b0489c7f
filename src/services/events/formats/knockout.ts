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
  totalOf,
} from "./format.ts";

/** The seeds in the order of the bracket, so that the best meet last. */
function bracketOrder(rounds: number): number[] {
  if (rounds === 0) return [0];
  return bracketOrder(rounds - 1).flatMap((seed) => [seed, 2 ** rounds - 1 - seed]);
}

/** Both move first once. The better seed is the first of the first game. */
function gamesOf(ids: readonly number[], slot: number): Pairing[] {
  return ids.length === 1
    ? [{ entrants: ids, slot }]
    : [
        { entrants: ids, slot },
        { entrants: ids.toReversed(), slot },
      ];
}

/** The decider that a tie needs after its two games, if it needs one. Where neither scored, nobody came. */
export function deciderOf(tie: readonly Fixture[]): Pairing | undefined {
  const [first, second] = tie;
  if (!first?.points || !second?.points) return undefined;
  const [one = 0, other = 0] = first.entrants.map((id) => totalOf([first, second], id));
  return one === other && one > 0 ? { entrants: second.entrants, slot: first.slot } : undefined;
}

/** Who goes on from a tie, once that is known. */
function winnerOf(tie: readonly Fixture[], isActive: (id: number) => boolean): number | undefined {
  const games = tie.slice(0, deciderOf(tie) ? 3 : 2);
  const [better, worse] = tie[0]?.entrants ?? [];
  if (better === undefined || worse === undefined) return better;
  if (games.some(({ points }) => !points) || (deciderOf(tie) && games.length < 3)) return undefined;
  const lead = totalOf(games, better) - totalOf(games, worse);
  const nobodyCame = games.every((game) => pointsOf(game, better) + pointsOf(game, worse) === 0);
  return lead < 0 || (nobodyCame && !isActive(better)) ? worse : better;
}

/** The ties of a round, in the order of the bracket. */
export function tiesOf<Game extends Fixture>(fixtures: readonly Game[], round: number): Game[][] {
  const ties: Game[][] = [];
  for (const fixture of fixtures)
    if (fixture.round === round) ties[fixture.slot] = [...(ties[fixture.slot] ?? []), fixture];
  return ties;
}

export function winnersOf({ entrants, fixtures }: Tournament, round: number): (number | undefined)[] {
  const active = new Set(entrants.filter((entrant) => entrant.active).map(({ id }) => id));
  return tiesOf(fixtures, round).map((tie) => winnerOf(tie, (id) => active.has(id)));
}

function pair(tournament: Tournament): Pairing[] {
  const seeds = tournament.entrants.map(({ id }) => id);
  const field =
    tournament.round === 0
      ? bracketOrder(tournament.rounds).map((seed) => seeds[seed])
      : winnersOf(tournament, tournament.round);
  return Array.from({ length: field.length >> 1 }, (_, slot) => {
    const ids = field.slice(2 * slot, 2 * slot + 2).filter((id) => id !== undefined);
    return gamesOf(
      ids.sort((a, b) => seeds.indexOf(a) - seeds.indexOf(b)),
      slot,
    );
  }).flat();
}

export const knockout: Format = {
  rules:
    "Each tie is two games, and both move first once. At 1-1 there is a decider: the lower seed moves first and must win it.",
  admitsLatecomers: false,
  rounds: (entrants) => Math.ceil(Math.log2(entrants)),
  pair,
  eliminated: (tournament) => leftBehind(tournament, winnersOf(tournament, tournament.round)),
  standings(tournament) {
    const through = new Set(winnersOf(tournament, tournament.round));
    return rank(
      Array.from(fixturesByEntrant(tournament), ([id, fixtures]) => {
        const reached = (fixtures.at(-1)?.round ?? 0) + Number(through.has(id));
        return { id, points: totalOf(fixtures, id), played: playedOf(fixtures), keys: [reached] };
      }),
    );
  },
};
