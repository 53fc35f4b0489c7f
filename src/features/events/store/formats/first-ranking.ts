// Version 1 of the ranking rules, which events that ended under release 0.2.0 keep. It knows no forfeits, and never changes.
import {
  type Fixture,
  fixturesByEntrant,
  opponentOf,
  type Placing,
  pointsOf,
  rank,
  type Tournament,
  totalOf,
} from "./format.ts";
import { FORMATS, type FormatName } from "./formats.ts";
import { tiesOf, winnersOf } from "./knockout.ts";

/** Where both were absent, the better seed advanced unless they had left. */
function knockoutWinners(tournament: Tournament): (number | undefined | null)[] {
  const { entrants, fixtures, round, rounds } = tournament;
  const winners = winnersOf(tournament, round);
  return tiesOf(fixtures, round, rounds).map((tie, slot) => {
    const [better, worse] = tie[0]?.entrants ?? [];
    if (winners[slot] !== null) return winners[slot];
    return entrants.some(({ id, active }) => id === better && active) ? better : worse;
  });
}

export function firstStandings(format: FormatName, tournament: Tournament): Placing[] {
  if (format === "scores") return FORMATS.scores.standings(tournament);
  const lists = fixturesByEntrant(tournament);
  const totals = new Map<number | undefined, number>(Array.from(lists, ([id, games]) => [id, totalOf(games, id)]));
  const through = format === "knockout" ? knockoutWinners(tournament) : [];
  return rank(
    Array.from(lists, ([id, games]) => {
      const last = games.at(-1);
      const played = games.filter(({ entrants, points }) => points && entrants.length > 1).length;
      const points = format === "heats" ? (last ? pointsOf(last, id) : 0) : totalOf(games, id);
      if (format === "heats") return { id, points, played, keys: [last?.round ?? 0, points] };
      if (format === "knockout")
        return { id, points, played, keys: [(last?.round ?? 0) + Number(through.includes(id))] };
      const weigh = (game: Fixture): number =>
        (totals.get(opponentOf(game, id)) ?? 0) * (format === "swiss" ? 1 : pointsOf(game, id));
      const tieBreak = games.reduce((sum, game) => sum + weigh(game), 0);
      return { id, points, played, tieBreak, keys: [points, tieBreak] };
    }),
  );
}
